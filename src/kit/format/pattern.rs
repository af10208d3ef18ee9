//! Follows a rule about all the rows of a table, such as `distinct` or `a tree`, row by row.

use super::{Graph, Interval, Pattern, Shape, Value};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

pub struct Tracker<'a> {
    pub pattern: &'a Pattern,
    pub latest: Option<Value>,
    seen: HashSet<Vec<Value>>,
    edges: HashSet<(i128, i128), BuildHasherDefault<VertexHasher>>,
    components: Components,
    vertices: Interval,
}

impl<'a> Tracker<'a> {
    /// `vertices` matters only for a graph.
    pub fn new(pattern: &'a Pattern, vertices: Interval) -> Self {
        let (seen, edges, components) = Default::default();
        Self { pattern, latest: None, seen, edges, components, vertices }
    }

    /// What is wrong with a next row that has these values.
    pub fn objection(&mut self, values: &[Value]) -> Option<&'static str> {
        match (self.pattern.shape, values) {
            (Shape::Ordered { rises, is_strict }, [next]) => {
                let latest = self.latest.as_ref()?;
                let is_in_order =
                    if latest == next { !is_strict } else { (latest < next) == rises };
                (!is_in_order).then_some("is out of order")
            }
            (Shape::Graph(graph), &[Value::Number(u), Value::Number(v)]) => match graph {
                _ if u == v => Some("is a loop"),
                Graph::Tree => {
                    (self.components.root(u) == self.components.root(v)).then_some("closes a cycle")
                }
                _ => self.edges.contains(&(u.min(v), u.max(v))).then_some("is an edge already"),
            },
            _ => self.seen.contains(values).then_some("has come before"),
        }
    }

    pub fn add(&mut self, mut values: Vec<Value>) {
        match (self.pattern.shape, &values[..]) {
            (Shape::Ordered { .. }, _) => self.latest = values.pop(),
            (Shape::Graph(graph), &[Value::Number(u), Value::Number(v)]) => {
                if graph != Graph::Tree {
                    self.edges.insert((u.min(v), u.max(v)));
                }
                if graph != Graph::Simple {
                    self.components.join(u, v);
                }
            }
            _ => drop(self.seen.insert(values)),
        }
    }

    /// What is wrong once all the rows have come.
    pub fn final_objection(&self) -> Option<String> {
        let must_connect =
            matches!(self.pattern.shape, Shape::Graph(Graph::Connected | Graph::Tree));
        let Interval { least, greatest } = self.vertices;
        let parts = self.vertices.size() - self.components.joins;
        (must_connect && parts > 1)
            .then(|| format!("the vertices {least} to {greatest} fall into {parts} parts"))
    }
}

/// Which vertices the edges so far connect.
#[derive(Default)]
pub struct Components {
    /// A vertex that is not listed is the root of its component.
    parents: HashMap<i128, i128, BuildHasherDefault<VertexHasher>>,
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

/// One product for each vertex. The usual hasher would take most of a large graph's time.
#[derive(Default)]
struct VertexHasher(u64);

impl Hasher for VertexHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i128(byte.into()));
    }

    fn write_i128(&mut self, vertex: i128) {
        let product = u128::from(self.0 ^ vertex as u64) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
