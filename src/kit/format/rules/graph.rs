//! `u v is a tree`, `a simple graph` and `a connected graph`.

use super::super::draw::different;
use super::super::hash::QuickHash;
use super::super::{Format, Id, Interval, Kind, Operator, Value};
use super::{
    ends, must_repeat_together, pairs_among, span, Arrangement, Comparison, Draft, Law, Numbering,
    Outside, Pattern, Precedence, Sentence, Tracker, Tree,
};
use crate::dice::Dice;
use std::collections::{HashMap, HashSet};

pub const WORDS: &[Sentence] = &[
    ("a tree", &Graph::Tree),
    ("a simple graph", &Graph::Simple),
    ("a connected graph", &Graph::Connected),
];

#[derive(Clone, Copy, PartialEq)]
enum Graph {
    Simple,
    Connected,
    Tree,
}

/// The vertices of a graph whose edges are `ends`, given the `known` values outside its scope.
pub fn vertices(format: &Format, ends: &[Id], known: &[Option<i128>]) -> Interval {
    let (first, mut outside) = (&format.names[ends[0]], known.to_vec());
    format.scopes[first.scope].names.iter().for_each(|&id| outside[id] = None);
    let ranges = format.ranges_given(&outside, |id| ends.contains(id) || outside[*id].is_some());
    let ranges = ends.iter().map(|&end| ranges[end]).filter(|range| !range.is_empty());
    // No edge is possible with one vertex and a rule such as u < v.
    ranges.reduce(Interval::join).unwrap_or(Interval::point(first.range.least))
}

impl Law for Graph {
    fn groups(&self, format: &Format, names: Vec<Id>) -> Result<Vec<Vec<Id>>, String> {
        must_repeat_together(format, &names)?;
        let are_integers = names.iter().all(|&id| format.names[id].kind == Kind::Integer);
        match names[..] {
            [u, v] if u != v && are_integers => Ok(vec![names]),
            _ => Err("an edge is two integers".to_owned()),
        }
    }

    fn tracker(
        &self,
        format: &Format,
        pattern: &Pattern,
        outside: Outside,
    ) -> Option<Box<dyn Tracker>> {
        let vertices = vertices(format, &pattern.names, outside.known);
        let (present, components) = Default::default();
        Some(Box::new(Edges {
            graph: *self,
            vertices,
            present,
            components,
            rows_left: outside.rows,
        }))
    }

    fn counts_allowed(&self, format: &Format, pattern: &Pattern) -> Vec<Comparison> {
        let [u, v] = [0, 1].map(|end| ends(format, pattern.names[end]));
        let across = Operator::Multiply.of(span(u.clone()), span(v.clone()));
        let ([least_u, greatest_u], [least_v, greatest_v]) = (u, v);
        let vertices =
            span([Operator::Min.of(least_u, least_v), Operator::Max.of(greatest_u, greatest_v)]);
        let (edges, tree) = (pattern.count(format), vertices.clone().plus(-1));
        let most = match self {
            Self::Tree => tree.clone(),
            _ => Operator::Min.of(pairs_among(vertices), across),
        };
        let fewest = (*self != Self::Simple).then(|| Comparison::at_most(tree, edges.clone()));
        fewest.into_iter().chain([Comparison::at_most(edges, most)]).collect()
    }

    fn precedence(&self) -> Precedence {
        Precedence::First
    }

    fn is_graph(&self) -> bool {
        true
    }

    /// A tree is the backbone. Further edges are random.
    fn build(&self, pattern: &Pattern, draft: &mut dyn Draft) {
        let (ends, count) = ([pattern.names[0], pattern.names[1]], draft.rows());
        let sides = ends.map(|id| draft.range(id));
        let Arrangement { tree, numbering, .. } = draft.arrangement(ends[0]);
        let all = sides[0].join(sides[1]);
        let fewest = (1..).find(|&used: &usize| used * (used - 1) / 2 >= count).unwrap_or(0);
        let most = all.size().min(2 * count as i128 + 1) as usize;
        if most < fewest {
            return;
        }
        let is_crowded = *self == Self::Simple && draft.dice().one_in(3);
        let used = if is_crowded { fewest + draft.dice().index(most - fewest + 1) } else { most };
        let labels = labels(draft.dice(), all, used, numbering);

        let has_backbone = *self != Self::Simple || tree != Tree::IfNeeded;
        let mut edges =
            if has_backbone { backbone(draft.dice(), &labels, sides, tree) } else { Vec::new() };
        edges.truncate(count);
        add_more(draft.dice(), &mut edges, &labels, sides, count);
        if matches!(numbering, Numbering::Random | Numbering::LowestFirst) {
            edges.iter_mut().for_each(|edge| draft.dice().shuffle(edge));
            draft.dice().shuffle(&mut edges);
        }
        for edge in &mut edges {
            // A rule such as u < v may want an edge the other way round.
            if !draft.allows(&ends, edge) {
                edge.reverse();
            }
        }
        for (end, id) in ends.into_iter().enumerate() {
            draft.set(id, edges.iter().map(|edge| edge[end]).collect());
        }
    }
}

/// `count` vertices, in the order in which they join the backbone.
fn labels(dice: &mut Dice, all: Interval, count: usize, numbering: Numbering) -> Vec<i128> {
    match numbering {
        Numbering::Ascending => (all.least..=all.greatest).take(count).collect(),
        Numbering::Descending => (all.least..=all.greatest).rev().take(count).collect(),
        Numbering::Random => different(dice, all, count),
        Numbering::LowestFirst => {
            let mut labels = different(dice, all, count);
            let lowest = (0..count).min_by_key(|&vertex| labels[vertex]);
            labels.swap(0, lowest.unwrap_or(0));
            labels
        }
    }
}

/// A tree in which each vertex follows its parent. Where the ends of an edge have `sides` that
/// share no vertex, the sides take turns, and each vertex has its parent on the other.
fn backbone(dice: &mut Dice, labels: &[i128], sides: [Interval; 2], tree: Tree) -> Vec<[i128; 2]> {
    let mut parent = |earlier: usize| match tree {
        Tree::Path => earlier - 1,
        Tree::Caterpillar => earlier - 1 - dice.index(earlier.min(3)),
        Tree::Stars(hubs) => dice.index(earlier.min(hubs)),
        Tree::Binary => (earlier - 1) / 2,
        Tree::Random | Tree::IfNeeded => dice.index(earlier),
    };
    if sides[0].overlaps(sides[1]) {
        return (1..labels.len()).map(|child| [labels[parent(child)], labels[child]]).collect();
    }
    let [left, right] = sides.map(|side| on_side(labels, side));
    let mut edges = Vec::new();
    for turn in (0..left.len().max(right.len())).filter(|_| !left.is_empty() && !right.is_empty()) {
        if let Some(&child) = left.get(turn).filter(|_| turn > 0) {
            edges.push([child, right[parent(turn.min(right.len()))]]);
        }
        if let Some(&child) = right.get(turn) {
            edges.push([left[parent((turn + 1).min(left.len()))], child]);
        }
    }
    edges
}

fn on_side(labels: &[i128], side: Interval) -> Vec<i128> {
    labels.iter().copied().filter(|&label| side.contains(label)).collect()
}

/// Adds new edges at random until there are `count`, or none is left.
fn add_more(
    dice: &mut Dice,
    edges: &mut Vec<[i128; 2]>,
    labels: &[i128],
    sides: [Interval; 2],
    count: usize,
) {
    if edges.len() == count {
        return;
    }
    let mut present: HashSet<_, QuickHash> =
        edges.iter().map(|&[u, v]| (u.min(v), u.max(v))).collect();
    let [left, right] = sides.map(|side| on_side(labels, side));
    // An edge has at most two codes, so twice as many codes as edges are enough.
    let codes = Interval::new(0, left.len() as i128 * right.len() as i128 - 1);
    let codes = different(dice, codes, 2 * count + labels.len()).into_iter();
    let ends =
        codes.map(|code| [left[code as usize / right.len()], right[code as usize % right.len()]]);
    let new = ends.filter(|&[u, v]| u != v && present.insert((u.min(v), u.max(v))));
    edges.extend(new.take(count - edges.len()));
}

struct Edges {
    graph: Graph,
    vertices: Interval,
    present: HashSet<(i128, i128), QuickHash>,
    components: Components,
    rows_left: Option<usize>,
}

impl Edges {
    fn parts(&self) -> i128 {
        self.vertices.size() - self.components.joins
    }
}

impl Tracker for Edges {
    fn objection(&mut self, tuple: &[Value]) -> Option<&'static str> {
        let (u, v) = (tuple[0].number()?, tuple[1].number()?);
        let has_none_to_spare = self.rows_left.is_some_and(|rows| (rows as i128) < self.parts());
        if u == v {
            Some("is a loop")
        } else if self.graph == Graph::Tree || (self.graph == Graph::Connected && has_none_to_spare)
        {
            (self.components.root(u) == self.components.root(v)).then_some("closes a cycle")
        } else {
            self.present.contains(&(u.min(v), u.max(v))).then_some("is an edge already")
        }
    }

    fn add(&mut self, tuple: &[Value]) {
        let &[Value::Number(u), Value::Number(v)] = tuple else { return };
        if self.graph != Graph::Tree {
            self.present.insert((u.min(v), u.max(v)));
        }
        if self.graph != Graph::Simple {
            self.components.join(u, v);
        }
        self.rows_left = self.rows_left.map(|rows| rows - 1);
    }

    fn final_objection(&self) -> Option<String> {
        let (Interval { least, greatest }, parts) = (self.vertices, self.parts());
        (self.graph != Graph::Simple && parts > 1)
            .then(|| format!("the vertices {least} to {greatest} fall into {parts} parts"))
    }
}

/// Which vertices the edges so far connect: a disjoint-set forest with path compression.
#[derive(Default)]
pub struct Components {
    /// A vertex that is not listed is the root of its component.
    parents: HashMap<i128, i128, QuickHash>,
    joins: i128,
}

impl Components {
    pub fn root(&mut self, vertex: i128) -> i128 {
        let mut root = vertex;
        while let Some(&parent) = self.parents.get(&root) {
            root = parent;
        }
        let mut step = vertex;
        while step != root {
            step = self.parents.insert(step, root).unwrap_or(root);
        }
        root
    }

    /// The root of `kept` stays the root.
    pub fn join(&mut self, kept: i128, other: i128) {
        let (kept, other) = (self.root(kept), self.root(other));
        if kept != other {
            self.parents.insert(other, kept);
            self.joins += 1;
        }
    }
}
