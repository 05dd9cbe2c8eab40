//! Sockets, each against a peer that the test has opened on a port of the system's choosing.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream, UdpSocket},
};

use nineisles_host::Places;
use nineisles_runtime::{
    Report,
    host::Dialect::{BizHawk, Mgba},
};

use crate::Stand;

fn listen() -> (TcpListener, u16) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    (server, port)
}

fn line_from(stream: &TcpStream) -> String {
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

#[test]
fn the_machine_stands_still_while_the_main_loop_waits_and_the_frontend_goes_on() {
    let source = "local server = require('socket').bind('*', 0) print(server:getsockname())
        local client = server:accept() local line = client:receive()
        client:send(line:upper() .. emu.framecount() .. '\\n') print(client:receive(9))";
    let mut stand = Stand::with(BizHawk, source);
    let address = stand.printed(3);
    let mut client = TcpStream::connect(address.trim_end_matches(" inet").replace(' ', ":")).unwrap();
    client.write_all(b"ahoy\r\nrest").unwrap();
    stand.printed(3);
    assert_eq!((address.starts_with("127.0.0.1 "), line_from(&client).as_str()), (true, "AHOY0"));
    drop(client);
    assert_eq!(stand.printed(3), "nil closed rest");
}

#[test]
fn a_callback_that_waits_for_ever_is_given_a_timeout() {
    let source = "local server = require('socket').bind('localhost', 0)
        event.onframeend(function() print(server:accept()) print(server:accept()) end)";
    assert_eq!(Stand::with(BizHawk, source).printed(1), "nil timeout|nil timeout");
}

#[test]
fn mgbas_sockets_call_back_and_datagrams_arrive() {
    let (server, port) = listen();
    let source = format!(
        "local own = socket.connect('localhost', {port})
        own:add('received', function() own:send(own:receive(99)) print(select(2, own:receive(9)) == socket.ERRORS.AGAIN) end)"
    );
    let mut stand = Stand::with(Mgba, &source);
    stand.printed(1);
    let mut peer = server.accept().unwrap().0;
    peer.write_all(b"echo\n").unwrap();
    assert_eq!((stand.printed(2).as_str(), line_from(&peer).as_str()), ("true", "echo"));

    let peer = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = peer.local_addr().unwrap().port();
    let mut stand = Stand::with(
        BizHawk,
        &format!("local udp = require('socket').udp() udp:sendto('?', 'localhost', {port}) print((udp:receive()))"),
    );
    stand.printed(1);
    peer.send_to(b"!", peer.recv_from(&mut [0; 9]).unwrap().1).unwrap();
    assert_eq!(stand.printed(2), "!");
}

#[test]
fn the_menu_switches_a_script_on_for_a_game_and_allows_it_sockets() {
    let (_server, port) = listen();
    let source = format!(
        "local socket = require('socket') print(socket.connect('localhost', {port}) ~= nil, socket.connect('elsewhere.invalid', {port}))"
    );
    let places =
        |folder: &std::path::Path| Places { scripts_folders: vec![folder.join("scripts")], ..Places::default() };
    let mut stand = Stand::start(&[("scripts/bizhawk/Pack é/link.lua", source.as_bytes())], places);
    assert_eq!(stand.reports(2), []);
    stand.tap("menu down a a a menu");
    let reports = stand.reports(1);
    assert!(matches!(&reports[0], Report::Problem(text) if text.contains("wants a socket")), "{reports:?}");
    assert!(reports.contains(&Report::Printed("false\tnil\tpermission denied".into())));
    stand.tap("menu down a a down a menu");
    assert_eq!(stand.printed(1), "true nil permission denied");

    let saves_folder = Some(stand.folder.path().join("saves"));
    nineisles_tests::games::connect(&mut stand.game, Places { saves_folder, ..places(stand.folder.path()) });
    assert_eq!(stand.printed(1), "true nil permission denied");
}
