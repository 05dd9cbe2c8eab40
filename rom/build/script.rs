//! Writes the assembler's view of the map-script format: a macro for each command and movement, the interpreter's
//! dispatch tables, and the text encoding. All of it comes from the decoder's tables.

use nineisles_assembler::{Image, Object};
use nineisles_mapscript::{COMMANDS, Operand, movement, text};

/// A macro that the build refuses to expand unless the cartridge has the routine `PREFIX_NAME`.
fn guarded_macro(prefix: &str, name: &str, arguments: usize, body: &str) -> String {
    format!(
        "MACRO {name}\n    ASSERT DEF({prefix}_{name}), \"the cartridge does not implement {name}\"\n    \
         ASSERT _NARG == {arguments}, \"{name} takes {arguments} operands\"\n{body}ENDM\n"
    )
}

fn handler(prefix: &str, name: &str) -> String {
    format!("    IF DEF({prefix}_{name})\n    dw {prefix}_{name}\n    ELSE\n    dw {prefix}_Invalid\n    ENDC\n")
}

fn commands() -> String {
    let (mut macros, mut handlers, mut longest) = (String::new(), String::new(), 0);
    for (opcode, command) in COMMANDS.iter().enumerate() {
        let operand = |(n, operand): (usize, &Operand)| match operand {
            Operand::Byte => format!("    db \\{n}\n"),
            Operand::Word | Operand::Ram => format!("    dw \\{n}\n"),
            Operand::Money => format!("    db LOW((\\{n}) >> 16), HIGH(\\{n}), LOW(\\{n})\n"),
            Operand::Map => format!("    db HIGH(\\{n}), LOW(\\{n})\n"),
            Operand::Near(_) => format!("    near_pointer \\{n}\n"),
            Operand::Far(_) => format!("    far_pointer \\{n}\n"),
        };
        let body = format!("    db {opcode}\n") + &(1..).zip(command.operands).map(operand).collect::<String>();
        macros += &guarded_macro("Script", command.name, command.operands.len(), &body);
        let size = 1 + command.operands.iter().map(|operand| operand.size()).sum::<usize>();
        handlers += &format!("    db {size}\n{}", handler("Script", command.name));
        longest = longest.max(size);
    }
    let count = COMMANDS.len();
    format!(
        "{macros}DEF SCRIPT_COMMANDS EQU {count}\nDEF LONGEST_COMMAND EQU {longest}\nMACRO script_handlers\n{handlers}ENDM\n"
    )
}

fn movements() -> String {
    let (mut macros, mut handlers) = (String::new(), String::new());
    for (direction, name) in movement::DIRECTIONS.iter().enumerate() {
        macros += &format!("EXPORT DEF {} EQU {direction}\n", name.to_uppercase());
    }
    for (index, name) in movement::DIRECTED.iter().enumerate() {
        macros += &guarded_macro("Movement", name, 1, &format!("    db {} + (\\1)\n", 4 * index));
        handlers += &handler("Movement", name);
    }
    for (code, (name, takes_byte)) in (movement::FIRST_PLAIN..).zip(movement::PLAIN) {
        let body = format!("    db {code}{}\n", if takes_byte { ", \\1" } else { "" });
        macros += &guarded_macro("Movement", name, takes_byte.into(), &body);
        handlers += &handler("Movement", name);
    }
    let (first, count) = (movement::FIRST_PLAIN, movement::PLAIN.len());
    format!(
        "{macros}DEF FIRST_PLAIN_MOVEMENT EQU {first}\nDEF PLAIN_MOVEMENTS EQU {count}\nMACRO movement_handlers\n{handlers}ENDM\n"
    )
}

/// The character map `dialogue`, and for each code from the space on the font's tile for it.
fn encoding() -> String {
    let glyphs = || text::glyphs().filter(|&(_, glyph)| glyph.is_ascii() || glyph == '¤');
    let mut source = String::from("NEWCHARMAP dialogue\n");
    source.extend(glyphs().map(|(code, glyph)| format!("CHARMAP \"{glyph}\", {code}\n")));
    for (code, mark) in text::MARKS {
        if let Some(name) = mark.strip_prefix('<').and_then(|mark| mark.strip_suffix('>')) {
            source += &format!("DEF MARK_{name} EQU {code}\n");
        }
    }
    let first = glyphs().map(|(code, _)| code).min().unwrap_or(0);
    source += &format!("SETCHARMAP main\nDEF FIRST_GLYPH EQU {first}\nMACRO glyph_tiles\n");
    for code in first..=u8::MAX {
        source += &format!("    db \"{}\"\n", glyphs().find(|glyph| glyph.0 == code).map_or('?', |glyph| glyph.1));
    }
    source + "ENDM\n"
}

/// All that a room, a script or a scene needs before it, to be assembled apart from the cartridge.
pub fn prelude(object: &Object, image: &Image) -> String {
    let is_for_scripts = |file: &str| ["script", "maps", "scenes"].iter().any(|folder| file.starts_with(folder));
    let mut source = object.interface(|file| file.ends_with(".inc") && is_for_scripts(file));
    for symbol in image.symbols.iter().filter(|symbol| !symbol.name.contains('.')) {
        let (name, address) = (&symbol.name, symbol.address);
        if name.starts_with("Script_") || name.starts_with("Movement_") {
            source += &format!("DEF {name} EQU {address}\n");
        } else if name.starts_with("Common_") {
            source += &format!("SECTION \"{name}\", ROM0[{address}]\n{name}:\n");
        } else if name.starts_with("Story_") || name.starts_with("Scene_Tell") {
            source += &format!("SECTION \"{name}\", ROMX[{address}], BANK[{}]\n{name}:\n", symbol.bank);
        }
    }
    source
}

pub fn include_file() -> String {
    let directory = nineisles_mapscript::DIRECTORY.address;
    format!("DEF MAP_DIRECTORY EQU {directory}\n{}{}{}", commands(), movements(), encoding())
}
