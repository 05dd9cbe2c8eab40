//! `io`, `os` and `load`, and the page of what each dialect covers.

use std::{collections::BTreeSet, fs};

use nineisles_runtime::{
    Report,
    host::Dialect::{self, BizHawk},
};
use regex::Regex;

use crate::Stand;

#[test]
fn files_are_read_from_the_folder_and_written_to_the_storage() {
    let source = "\u{FEFF}for line in io.lines('.\\\\data\\\\List.txt') do print(line) end\r
        local log = io.open('data/list.txt', 'a') log:write('c', 1, '\\n') log:close() print(#io.open('data/list.txt'):read('a'))
        local file = io.open('out.bin', 'w+') file:write('12 abcdef') file:seek('set', 4) file:write('X') file:seek('set')
        print(file:read('n', 3, 'l', 'l')) print(io.open('none')) print(os.rename('out.bin', 'new.bin'), (io.open('out.bin')))
        print(dofile('data/two.lua'), load('return ...')(3)) io.output('kept.txt') io.write('unflushed') error('stop')";
    let files =
        [("own/test.lua", source.as_bytes()), ("own/data/list.txt", b"a\r\nb\n"), ("own/data/two.lua", b"return 2")];
    let mut stand = Stand::with_files(BizHawk, &files);
    let mut reports = stand.reports(1);
    assert_eq!(reports.pop(), Some(Report::ModFailed("test.lua:5: stop".into())));
    let lines = ["a", "b", "8", "12\t aX\tcdef\tnil", "nil\tnone: No such file or directory\t2", "true\tnil", "2\t3"];
    assert_eq!(reports, lines.map(|line| Report::Printed(line.into())));
    assert_eq!(stand.stored("guests/bizhawk/test/new.bin"), "12 aXcdef");
    assert_eq!(stand.stored("guests/bizhawk/test/kept.txt"), "unflushed");
    assert_eq!(fs::read(stand.folder.path().join("own/data/list.txt")).unwrap(), b"a\r\nb\n");
}

#[test]
fn a_script_can_print_all_of_memory_in_one_frame() {
    let source = "for address = 0xC000, 0xDFFF do print(('%04X'):format(address), memory.read_u8(address)) end";
    assert_eq!(Stand::with(BizHawk, source).printed(1).split(['|', '\n']).count(), 0x2000);
}

#[test]
fn dates_go_both_ways() {
    let source = "local time = os.time({ year = 2024, month = 2, day = 29, hour = 3 }) local date = os.date('*t', time)
        print(os.date('!%Y-%m-%d %H:%M', 86400 * 365), date.day, date.hour, date.yday, date.wday, os.clock() < 60)";
    assert_eq!(Stand::with(BizHawk, source).printed(1), "1971-01-01 00:00 29 3 60 5 true");
}

/// Prints each function that says that it is not available or does nothing. The rest fail for want of arguments, or work.
const SURVEY: &str = "local names = {}
    for library, functions in pairs(_G) do
      local is_own = type(functions) == 'table' and not ('_G vba coroutine package'):find(library, 1, true)
      for name, call in pairs(is_own and functions or {}) do
        if type(call) == 'function' and not ('exit exitCode pause togglepause'):find(name, 1, true) then
          names[#names + 1] = call end end end
    for _, call in ipairs(names) do
      local _, cause = coroutine.resume(coroutine.create(call))
      if tostring(cause):find('not available') then io.stdout:write(cause, '\\n') end end";

#[test]
fn the_page_of_coverage_lists_every_function_that_is_refused_or_ignored() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/guests.md")).unwrap();
    let said = Regex::new(r"(\w+) (?:is not available|does nothing) in Nine Isles").unwrap();
    for dialect in Dialect::ALL {
        let reports = format!("{:?}", Stand::with(dialect, SURVEY).reports(1));
        let names: BTreeSet<&str> = said.captures_iter(&reports).map(|found| found.get(1).unwrap().as_str()).collect();
        assert!(names.len() > 15, "{reports}");
        let is_listed = |name: &&str| {
            let family = ["http", "mmf"].into_iter().find(|start| name.starts_with(start));
            Regex::new(&format!(r"[`.:]{}\W", family.unwrap_or(name))).unwrap().is_match(&page)
        };
        assert_eq!(names.into_iter().filter(|name| !is_listed(name)).collect::<Vec<_>>(), [""; 0], "{dialect}");
    }
}
