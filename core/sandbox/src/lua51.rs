//! Rewrites Lua 5.1 so that Lua 5.4 reads it alike. Every token stays on its line.
//!
//! - `a .. b` becomes `a .. JOIN .. b`. That object's `__concat` can write 4/2 as "2", where 5.4 writes "2.0".
//! - An escape that 5.1 does not know stands for its letter, as in `"C:\games"`.
//! - `goto` is a name like any other.
//! - A function that takes `...` has them in `arg` too.

/// The dialect keeps the object in the string library, where no `setfenv` can hide it.
const HEAD: &[u8] = b"local __join = ('').__join; ";
const JOIN: &[u8] = b" .. __join .. ";
const ARG: &[u8] = b" local arg = { n = select('#', ...), ... }; ";

/// The size of the long string that `text` starts with, such as `[==[ ... ]==]`.
fn long_string_size(text: &[u8]) -> Option<usize> {
    let level = text.strip_prefix(b"[")?.iter().take_while(|&&byte| byte == b'=').count();
    (text.get(level + 1) == Some(&b'[')).then_some(())?;
    let closes_at = |&at: &usize| {
        text[at] == b']'
            && text[at + 1..].iter().take_while(|&&byte| byte == b'=').count() == level
            && text.get(at + level + 1) == Some(&b']')
    };
    Some((level + 2..text.len()).find(closes_at).map_or(text.len(), |at| at + level + 2))
}

fn quoted_size(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

fn token_size(text: &[u8]) -> usize {
    let run = |belongs: fn(&u8) -> bool| text.iter().take_while(|byte| belongs(byte)).count();
    match text {
        [b'-', b'-', rest @ ..] => {
            2 + long_string_size(rest).unwrap_or_else(|| rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count())
        }
        [b'"' | b'\'', ..] => quoted_size(text),
        [b'[', ..] => long_string_size(text).unwrap_or(1),
        [b'0'..=b'9', ..] => run(|byte| byte.is_ascii_alphanumeric() || *byte == b'.'),
        [b'.', ..] => run(|byte| *byte == b'.').min(3),
        _ => run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').max(1),
    }
}

fn tokens(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || if text.is_empty() { None } else { text.split_off(..token_size(text)) })
}

fn copy_quoted(token: &[u8], out: &mut Vec<u8>) {
    let mut bytes = token.iter().copied();
    while let Some(byte) = bytes.next() {
        match (byte == b'\\').then(|| bytes.next()).flatten() {
            Some(next) if next.is_ascii_digit() || b"abfnrtv\\\"'\r\n".contains(&next) => out.extend([byte, next]),
            Some(next) => out.push(next),
            None => out.push(byte),
        }
    }
}

pub fn translate_lua51(source: &[u8]) -> Vec<u8> {
    let uses_arg = tokens(source).any(|token| token == b"arg");
    let (mut out, mut is_in_heading, mut takes_dots) = (HEAD.to_vec(), false, false);
    for token in tokens(source) {
        match token {
            b".." => out.extend(JOIN),
            b"goto" => out.extend(b"goto_"),
            [b'"' | b'\'', ..] => copy_quoted(token, &mut out),
            _ => out.extend(token),
        }
        match token {
            b"function" => (is_in_heading, takes_dots) = (true, false),
            b"..." => takes_dots = true,
            b")" if std::mem::take(&mut is_in_heading) && takes_dots && uses_arg => out.extend(ARG),
            _ => {}
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn translated(source: &str) -> String {
        String::from_utf8(translate_lua51(source.as_bytes())[HEAD.len()..].to_vec()).unwrap()
    }

    #[test]
    fn only_code_is_rewritten() {
        let untouched = "f(...) -- a..b\n--[=[ ]] a..b ]=] x = [[a..b\\d]], 'a..\\'b', 1.5, t[i]";
        assert_eq!(translated(untouched), untouched);
        assert_eq!(translated(r#"goto = a.."C:\games\n""#), r#"goto_ = a .. __join .. "C:games\n""#);
        assert!(translated("function f(a, ...) return arg.n end").contains("...) local arg = {"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_keeps_its_lines(source in r#"(\.|\[|\]|=|-|"|'|\\|\n|1|a|\)| |function|arg){0,60}"#) {
            prop_assert_eq!(translated(&source).matches('\n').count(), source.matches('\n').count());
        }
    }
}
