//! What to write instead, for the notations of statements that a format does not take.
//!
//! It is asked only about a line that has a mistake, so it changes no format's meaning.

/// The fix for the first such notation in a line. `names` are those of the layout.
pub fn fix(line: &str, names: &[&str]) -> Option<String> {
    // Neither quoted text nor a comment is notation.
    let code = line.split(['"', '“', '”']).step_by(2).collect::<Vec<_>>().join("\"\"");
    let code = code.split('#').next().unwrap_or_default();
    let words = Vec::from_iter(code.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty()));
    let has = |notations: &[&str]| notations.iter().any(|notation| code.contains(notation));
    let after = |phrase: &[&str]| {
        let mut runs = words.windows(phrase.len() + 1);
        runs.find(|run| run.starts_with(phrase)).map(|run| run[phrase.len()])
    };
    let subscripted = words.iter().find_map(|word| {
        let (name, _) = word.split_once('_').filter(|_| !names.contains(word))?;
        names.contains(&name).then_some((word, name))
    });
    let bracketed_range = code
        .split('[')
        .skip(1)
        .any(|rest| rest.split(']').take(1).any(|inside| inside.contains("..")));

    Some(if has(&["...", "…", "dots"]) {
        "write a list as a[n], and a rule about all its values with a alone".to_owned()
    } else if has(&["\\le", "\\ge", "\\ne", "\\lt", "\\gt", "\\cdot", "\\times", "\\sum"]) {
        "a format has no LaTeX; write <= for \\le, >= for \\ge, != for \\ne, * for \\cdot, and sum(n)".to_owned()
    } else if has(&["^{"]) {
        "write a power without braces, as in 10^9, or with round brackets".to_owned()
    } else if let Some(name) = after(&["sum", "of"]).or(after(&["Sum", "of"])) {
        format!("write a total as sum({name}), as in sum({name}) <= 2 * 10^5")
    } else if bracketed_range {
        "the brackets hold how many values a list has: for p[2..n], write p[n - 1]".to_owned()
    } else if let Some(pair) = words.windows(2).find(|pair| pair[1] == "in") {
        let name = pair[0];
        format!(
            "a format has no \"in\"; for fixed choices write {name} is one of 1 2 3, and for a \
             value of another list give {name} its bounds and let the reference assert the rest"
        )
    } else if let Some((word, name)) = subscripted {
        format!("write {name} in place of {word}: the name of a list means each of its values")
    } else {
        return None;
    })
}
