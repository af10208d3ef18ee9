//! Puts a program's other files in: its modules, and the data that it includes.

use super::super::tokens::string_value;
use super::{plain, File, Result};
use std::fs;

/// Deeper than this, files must be naming one another in a circle.
const DEEPEST_FILE: usize = 32;

impl File<'_> {
    /// What `#[path = "..."]` on the current item says.
    pub(super) fn path_attribute(&self, at: usize) -> Option<String> {
        let item = self.item(at);
        item.windows(4)
            .find(|four| four[..3] == ["[", "path", "="])
            .and_then(|four| string_value(four[3]))
    }

    pub(super) fn put_module_in(&mut self, at: usize) -> Result<()> {
        let (name, item, scope) = (self.word(at + 1), self.item(at), self.scope());
        let given = self.path_attribute(at);
        if scope.in_macro || (given.is_none() && item.contains(&"path")) {
            return Err(self.refuse(at, "cannot tell which file this module is in"));
        }
        let beside = self.path.parent().unwrap_or(self.path);
        let nested = scope.folder.join(name);
        let (path, folder) = match given {
            Some(given) => {
                let path = if scope.in_inline_module { &scope.folder } else { beside }.join(given);
                (path.clone(), path.parent().unwrap_or(&path).to_owned())
            }
            None if nested.join("mod.rs").exists() => (nested.join("mod.rs"), nested),
            None => (nested.with_extension("rs"), nested),
        };
        if !path.exists() && item.contains(&"cfg") {
            return Ok(());
        } else if self.depth == DEEPEST_FILE {
            return Err(self.refuse(at, "these modules contain one another"));
        }
        let source = fs::read_to_string(&path).map_err(|error| {
            self.refuse(at, &format!("cannot read {}: {error}", path.display()))
        })?;
        let body = self.program.rewritten(&path, &plain(&source), folder, self.depth + 1)?;
        self.replace(at + 2, at + 2, format!(" {{\n{}\n}}", body.trim_end()));
        Ok(())
    }

    pub(super) fn put_data_in(&mut self, at: usize) -> Result<()> {
        let last = at + 4 + usize::from(self.word(at + 4) == ",");
        let name =
            string_value(self.word(at + 3)).filter(|_| [")", "]", "}"].contains(&self.word(last)));
        let name =
            name.ok_or_else(|| self.refuse(at, "give this file's name as a plain string"))?;
        let path = self.path.with_file_name(name);
        let literal = match self.word(at) {
            "include_str" => fs::read_to_string(&path).map(|text| format!("{text:?}")),
            _ => fs::read(&path).map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
        };
        let literal = literal.map_err(|error| {
            self.refuse(at, &format!("cannot read {}: {error}", path.display()))
        })?;
        let mut first = at;
        while self.before(first, 1) == "::" {
            first -= 1 + usize::from(self.ends_segment(first.wrapping_sub(2)));
        }
        self.program.files.push(path);
        self.replace(first, last, literal);
        Ok(())
    }
}
