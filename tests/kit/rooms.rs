//! In `judging/` and `programs/`, each room imports only from those above it in the folder's table.

use super::*;

fn sources_in(place: &Path) -> Vec<PathBuf> {
    match fs::read_dir(place) {
        Ok(entries) => entries.flat_map(|entry| sources_in(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(place.with_extension("rs")).filter(|file| file.is_file())),
    }
}

#[test]
fn no_room_imports_from_one_below_it() {
    for name in ["judging", "programs"] {
        let folder = root().join("src/kit").join(name);
        let table = fs::read_to_string(folder.join("mod.rs")).unwrap();
        let rooms =
            table.lines().filter_map(|line| line.strip_prefix("//! | `")?.split('`').next());
        let rooms = Vec::from_iter(rooms);
        assert!(rooms.len() > 5);
        for (place, room) in rooms.iter().enumerate() {
            for file in sources_in(&folder.join(room)) {
                let source = fs::read_to_string(&file).unwrap();
                let is_its_door =
                    file.parent() == Some(&folder) || file == folder.join(room).join("mod.rs");
                for later in &rooms[place + 1..] {
                    let imports = |way: &str| source.contains(&format!("use {way}::{later}::"));
                    assert!(
                        !imports(&format!("crate::{name}")) && !(is_its_door && imports("super")),
                        "{file:?}: {later}"
                    );
                }
            }
        }
    }
}
