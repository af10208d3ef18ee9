//! Builds trees and graphs.

use super::super::{Graph, Interval};
use super::manners::{distinct, Manner};
use crate::dice::Dice;
use std::collections::HashSet;

/// `count` edges, or `None` if there is no such graph. Unless it `is_shuffled`, each vertex of a
/// tree follows its parent, and comes second in its edge.
pub fn edges(
    dice: &mut Dice,
    graph: Graph,
    vertices: Interval,
    count: usize,
    manner: Manner,
    is_shuffled: bool,
) -> Option<Vec<[i128; 2]>> {
    // How many of the vertices the edges may touch.
    let fewest = (1..).find(|&used: &usize| used * (used - 1) / 2 >= count)?;
    let most = vertices.size().min(2 * count as i128 + 1) as usize;
    let used = match graph {
        Graph::Simple if dice.one_in(3) => fewest + dice.index(most.checked_sub(fewest)? + 1),
        _ => most,
    };
    let spans = match graph {
        Graph::Simple => true,
        Graph::Connected => vertices.size() <= count as i128 + 1,
        Graph::Tree => vertices.size() == count as i128 + 1,
    };
    if used < fewest || !spans {
        return None;
    }

    // The backbone is a tree, and the manner gives it its shape.
    let has_backbone = graph != Graph::Simple || manner != Manner::Uniform;
    let backbone = (1..used).take(if has_backbone { count } else { 0 });
    let mut edges: Vec<_> = backbone.map(|child| [parent(dice, child, manner), child]).collect();
    add_more(dice, &mut edges, used, count);

    let mut labels = distinct(dice, vertices, used);
    if !is_shuffled {
        labels.sort_unstable();
    } else {
        edges.iter_mut().for_each(|ends| dice.shuffle(ends));
        dice.shuffle(&mut edges);
        // A path is at its deepest from the first vertex, where a search starts.
        if manner == Manner::Sorted {
            let first = (0..used).min_by_key(|&vertex| labels[vertex])?;
            labels.swap(0, first);
        }
    }
    Some(edges.into_iter().map(|ends| ends.map(|vertex| labels[vertex])).collect())
}

fn parent(dice: &mut Dice, child: usize, manner: Manner) -> usize {
    match manner {
        Manner::Sorted | Manner::Reversed | Manner::Echo => child - 1,
        Manner::Runs | Manner::NearGreatest | Manner::Magnitudes => {
            child - 1 - dice.index(child.min(3))
        }
        Manner::Least | Manner::Greatest => 0,
        Manner::Few(hubs) => dice.index(child.min(hubs)),
        Manner::Edges => (child - 1) / 2,
        Manner::Uniform => dice.index(child),
    }
}

/// Adds new edges, each with its lower end first, until there are `count`.
fn add_more(dice: &mut Dice, edges: &mut Vec<[usize; 2]>, vertices: usize, count: usize) {
    if edges.len() == count {
        return;
    }
    let mut present: HashSet<_> = edges.iter().copied().collect();
    if vertices * (vertices - 1) / 2 <= 2 * count {
        let all = (0..vertices).flat_map(|high| (0..high).map(move |low| [low, high]));
        let mut absent: Vec<_> = all.filter(|edge| !present.contains(edge)).collect();
        dice.shuffle(&mut absent);
        edges.extend(&absent[..count - edges.len()]);
    }
    while edges.len() < count {
        let (u, v) = (dice.index(vertices), dice.index(vertices));
        if u != v && present.insert([u.min(v), u.max(v)]) {
            edges.push([u.min(v), u.max(v)]);
        }
    }
}
