//! Floods a world's real tiles with a ship of the real size.

use nineisles_rom::constants as game;

use crate::{Point, TileMap};

/// A ship centred on a vertex touches exactly the four tiles around it. So does one on its way to the next vertex,
/// taken with those of that vertex. Whatever the flood reaches, the ship can reach.
const _: () = assert!(game::HULL_SIZE > 8 && game::HULL_SIZE <= 16);

#[derive(Clone, Copy, PartialEq)]
enum Vertex {
    Blocked,
    Clear,
    Reached,
}

/// Where a ship can sail to.
pub struct Waters {
    vertices: Vec<[Vertex; TileMap::WIDTH]>,
}

impl Waters {
    pub fn flood(map: &TileMap, start: Point) -> Self {
        let solid = TileMap::solid_tiles();
        let mut vertices = vec![[Vertex::Blocked; TileMap::WIDTH]; TileMap::HEIGHT + 1];
        for (row, tiles) in vertices[1..].iter_mut().zip(map.rows.windows(2)) {
            let is_solid: [bool; TileMap::WIDTH] =
                std::array::from_fn(|x| solid[usize::from(tiles[0][x])] | solid[usize::from(tiles[1][x])]);
            for (vertex, pair) in row[1..TileMap::WIDTH - 1].iter_mut().zip(is_solid.windows(2)) {
                *vertex = if pair[0] | pair[1] { Vertex::Blocked } else { Vertex::Clear };
            }
        }

        // A run at a time. The blocked border ends every run.
        let mut seeds = vec![start];
        while let Some(Point { x, y }) = seeds.pop() {
            let row = &mut vertices[y];
            if row[x] != Vertex::Clear {
                continue;
            }
            let from = x - row[..x].iter().rev().take_while(|&&vertex| vertex == Vertex::Clear).count();
            let to = x + row[x..].iter().take_while(|&&vertex| vertex == Vertex::Clear).count();
            row[from..to].fill(Vertex::Reached);
            for y in [y - 1, y + 1] {
                let starts_run =
                    |&x: &usize| vertices[y][x] == Vertex::Clear && (x == from || vertices[y][x - 1] != Vertex::Clear);
                seeds.extend((from..to).filter(starts_run).map(|x| Point { x, y }));
            }
        }
        Waters { vertices }
    }

    pub fn reaches(&self, vertex: Point) -> bool {
        self.vertices[vertex.y][vertex.x] == Vertex::Reached
    }
}
