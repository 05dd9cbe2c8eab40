; The scenes of the landmarks.
