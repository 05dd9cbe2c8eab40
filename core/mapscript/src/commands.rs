//! The table of commands. The decoder, the cartridge's macros and its interpreter's dispatch all come from it.

use Operand::{Byte, Far, Map, Money, Near, Ram, Word};
use Target::{Code, Data, Movement, Script, String, Text};

/// What a pointer leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Script,
    Text,
    Movement,
    String,
    Data,
    /// Machine code.
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Byte,
    Word,
    /// Three bytes, the highest first.
    Money,
    /// A group and a map.
    Map,
    Ram,
    /// An address in the script's own bank.
    Near(Target),
    /// A bank and an address.
    Far(Target),
}

impl Operand {
    pub const fn size(self) -> usize {
        match self {
            Byte => 1,
            Word | Map | Ram | Near(_) => 2,
            Money | Far(_) => 3,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Command {
    pub name: &'static str,
    pub operands: &'static [Operand],
    /// The bytes after it are never reached from it.
    pub is_last: bool,
}

const fn goes_on(name: &'static str, operands: &'static [Operand]) -> Command {
    Command { name, operands, is_last: false }
}

const fn ends(name: &'static str, operands: &'static [Operand]) -> Command {
    Command { name, operands, is_last: true }
}

/// By opcode. `givepoke` has two more operands, both strings, if its fourth is not 0.
pub static COMMANDS: [Command; 162] = [
    // $00
    goes_on("scall", &[Near(Script)]),
    goes_on("farscall", &[Far(Script)]),
    goes_on("memcall", &[Ram]),
    ends("sjump", &[Near(Script)]),
    ends("farsjump", &[Far(Script)]),
    ends("memjump", &[Ram]),
    goes_on("ifequal", &[Byte, Near(Script)]),
    goes_on("ifnotequal", &[Byte, Near(Script)]),
    goes_on("iffalse", &[Near(Script)]),
    goes_on("iftrue", &[Near(Script)]),
    goes_on("ifgreater", &[Byte, Near(Script)]),
    goes_on("ifless", &[Byte, Near(Script)]),
    ends("jumpstd", &[Word]),
    goes_on("callstd", &[Word]),
    goes_on("callasm", &[Far(Code)]),
    goes_on("special", &[Word]),
    // $10
    goes_on("memcallasm", &[Ram]),
    goes_on("checkmapscene", &[Map]),
    goes_on("setmapscene", &[Map, Byte]),
    goes_on("checkscene", &[]),
    goes_on("setscene", &[Byte]),
    goes_on("setval", &[Byte]),
    goes_on("addval", &[Byte]),
    goes_on("random", &[Byte]),
    goes_on("checkver", &[]),
    goes_on("readmem", &[Ram]),
    goes_on("writemem", &[Ram]),
    goes_on("loadmem", &[Ram, Byte]),
    goes_on("readvar", &[Byte]),
    goes_on("writevar", &[Byte]),
    goes_on("loadvar", &[Byte, Byte]),
    goes_on("giveitem", &[Byte, Byte]),
    // $20
    goes_on("takeitem", &[Byte, Byte]),
    goes_on("checkitem", &[Byte]),
    goes_on("givemoney", &[Byte, Money]),
    goes_on("takemoney", &[Byte, Money]),
    goes_on("checkmoney", &[Byte, Money]),
    goes_on("givecoins", &[Word]),
    goes_on("takecoins", &[Word]),
    goes_on("checkcoins", &[Word]),
    goes_on("addcellnum", &[Byte]),
    goes_on("delcellnum", &[Byte]),
    goes_on("checkcellnum", &[Byte]),
    goes_on("checktime", &[Byte]),
    goes_on("checkpoke", &[Byte]),
    goes_on("givepoke", &[Byte, Byte, Byte, Byte]),
    goes_on("giveegg", &[Byte, Byte]),
    goes_on("givepokemail", &[Near(Data)]),
    // $30
    goes_on("checkpokemail", &[Near(Data)]),
    goes_on("checkevent", &[Word]),
    goes_on("clearevent", &[Word]),
    goes_on("setevent", &[Word]),
    goes_on("checkflag", &[Word]),
    goes_on("clearflag", &[Word]),
    goes_on("setflag", &[Word]),
    goes_on("wildon", &[]),
    goes_on("wildoff", &[]),
    goes_on("xycompare", &[Near(Data)]),
    goes_on("warpmod", &[Byte, Map]),
    goes_on("blackoutmod", &[Map]),
    goes_on("warp", &[Map, Byte, Byte]),
    goes_on("getmoney", &[Byte, Byte]),
    goes_on("getcoins", &[Byte]),
    goes_on("getnum", &[Byte]),
    // $40
    goes_on("getmonname", &[Byte, Byte]),
    goes_on("getitemname", &[Byte, Byte]),
    goes_on("getcurlandmarkname", &[Byte]),
    goes_on("gettrainername", &[Byte, Byte, Byte]),
    goes_on("getstring", &[Near(String), Byte]),
    goes_on("itemnotify", &[]),
    goes_on("pocketisfull", &[]),
    goes_on("opentext", &[]),
    goes_on("reanchormap", &[Byte]),
    goes_on("closetext", &[]),
    goes_on("writeunusedbyte", &[Byte]),
    goes_on("farwritetext", &[Far(Text)]),
    goes_on("writetext", &[Near(Text)]),
    goes_on("repeattext", &[Byte, Byte]),
    goes_on("yesorno", &[]),
    goes_on("loadmenu", &[Near(Data)]),
    // $50
    goes_on("closewindow", &[]),
    ends("jumptextfaceplayer", &[Near(Text)]),
    ends("jumptext", &[Near(Text)]),
    goes_on("waitbutton", &[]),
    goes_on("promptbutton", &[]),
    goes_on("pokepic", &[Byte]),
    goes_on("closepokepic", &[]),
    goes_on("_2dmenu", &[]),
    goes_on("verticalmenu", &[]),
    goes_on("loadpikachudata", &[]),
    goes_on("randomwildmon", &[]),
    goes_on("loadtemptrainer", &[]),
    goes_on("loadwildmon", &[Byte, Byte]),
    goes_on("loadtrainer", &[Byte, Byte]),
    goes_on("startbattle", &[]),
    goes_on("reloadmapafterbattle", &[]),
    // $60
    goes_on("catchtutorial", &[Byte]),
    goes_on("trainertext", &[Byte]),
    goes_on("trainerflagaction", &[Byte]),
    goes_on("winlosstext", &[Near(Text), Near(Text)]),
    ends("scripttalkafter", &[]),
    goes_on("endifjustbattled", &[]),
    goes_on("checkjustbattled", &[]),
    goes_on("setlasttalked", &[Byte]),
    goes_on("applymovement", &[Byte, Near(Movement)]),
    goes_on("applymovementlasttalked", &[Near(Movement)]),
    goes_on("faceplayer", &[]),
    goes_on("faceobject", &[Byte, Byte]),
    goes_on("variablesprite", &[Byte, Byte]),
    goes_on("disappear", &[Byte]),
    goes_on("appear", &[Byte]),
    goes_on("follow", &[Byte, Byte]),
    // $70
    goes_on("stopfollow", &[]),
    goes_on("moveobject", &[Byte, Byte, Byte]),
    goes_on("writeobjectxy", &[Byte]),
    goes_on("loademote", &[Byte]),
    goes_on("showemote", &[Byte, Byte, Byte]),
    goes_on("turnobject", &[Byte, Byte]),
    goes_on("follownotexact", &[Byte, Byte]),
    goes_on("earthquake", &[Byte]),
    goes_on("changemapblocks", &[Far(Data)]),
    goes_on("changeblock", &[Byte, Byte, Byte]),
    goes_on("reloadmap", &[]),
    goes_on("refreshmap", &[]),
    goes_on("writecmdqueue", &[Near(Data)]),
    goes_on("delcmdqueue", &[Byte]),
    goes_on("playmusic", &[Word]),
    goes_on("encountermusic", &[]),
    // $80
    goes_on("musicfadeout", &[Word, Byte]),
    goes_on("playmapmusic", &[]),
    goes_on("dontrestartmapmusic", &[]),
    goes_on("cry", &[Word]),
    goes_on("playsound", &[Word]),
    goes_on("waitsfx", &[]),
    goes_on("warpsound", &[]),
    goes_on("specialsound", &[]),
    goes_on("autoinput", &[Far(Data)]),
    goes_on("newloadmap", &[Byte]),
    goes_on("pause", &[Byte]),
    goes_on("deactivatefacing", &[Byte]),
    goes_on("sdefer", &[Near(Script)]),
    goes_on("warpcheck", &[]),
    ends("stopandsjump", &[Near(Script)]),
    ends("endcallback", &[]),
    // $90
    ends("end", &[]),
    ends("reloadend", &[Byte]),
    ends("endall", &[]),
    goes_on("pokemart", &[Byte, Word]),
    goes_on("elevator", &[Near(Data)]),
    goes_on("trade", &[Byte]),
    goes_on("askforphonenumber", &[Byte]),
    goes_on("phonecall", &[Near(String)]),
    goes_on("hangup", &[]),
    ends("describedecoration", &[Byte]),
    ends("fruittree", &[Byte]),
    goes_on("specialphonecall", &[Word]),
    goes_on("checkphonecall", &[]),
    goes_on("verbosegiveitem", &[Byte, Byte]),
    goes_on("swarm", &[Map]),
    ends("halloffame", &[]),
    // $A0
    ends("credits", &[]),
    goes_on("warpfacing", &[Byte, Map, Byte, Byte]),
];
