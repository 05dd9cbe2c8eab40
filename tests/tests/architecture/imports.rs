//! Which of a crate's source files name things that are defined in which.
//!
//! It follows paths, not types: a method call is no import. Code under `#[cfg(test)]` is left out.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, mem,
    path::{Path, PathBuf},
};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::{
    Attribute, Item, ItemMod, ItemUse, UseTree, Visibility,
    visit::{self, Visit},
};

/// For each file, the other files that it imports from.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

/// The parts of a path. A module's own starts at the crate's root.
type Names = Vec<String>;

/// Re-exports of globs can lead round for ever. No real chain is this long.
const MAX_HOPS: usize = 8;

#[derive(Default)]
struct Module {
    /// From the folder of the crate's root.
    file: String,
    defined: BTreeSet<String>,
    /// What each `use` calls a path.
    imported: BTreeMap<String, Names>,
    globs: Vec<Names>,
    /// Every path in its code and in its private `use` items.
    paths: Vec<Names>,
    /// The paths of its public `use` items.
    exports: Vec<Names>,
}

pub struct Crate {
    folder: PathBuf,
    modules: BTreeMap<Names, Module>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|condition| condition.parse_args::<syn::Ident>().is_ok_and(|name| name == "test"))
}

fn name_and_attributes(item: &Item) -> (Option<&syn::Ident>, &[Attribute]) {
    match item {
        Item::Const(item) => (Some(&item.ident), &item.attrs),
        Item::Enum(item) => (Some(&item.ident), &item.attrs),
        Item::Fn(item) => (Some(&item.sig.ident), &item.attrs),
        Item::Macro(item) => (item.ident.as_ref(), &item.attrs),
        Item::Static(item) => (Some(&item.ident), &item.attrs),
        Item::Struct(item) => (Some(&item.ident), &item.attrs),
        Item::Trait(item) => (Some(&item.ident), &item.attrs),
        Item::Type(item) => (Some(&item.ident), &item.attrs),
        Item::Impl(item) => (None, &item.attrs),
        Item::Mod(item) => (None, &item.attrs),
        Item::Use(item) => (None, &item.attrs),
        _ => (None, &[]),
    }
}

/// Gathers one module, and sets the modules within it aside.
#[derive(Default)]
struct Reader<'ast> {
    module: Module,
    children: Vec<&'ast ItemMod>,
}

impl Reader<'_> {
    fn read_use(&mut self, tree: &UseTree, mut path: Names, is_public: bool) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(&step.tree, path, is_public);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.read_use(tree, path.clone(), is_public);
                }
                return;
            }
            UseTree::Glob(_) => self.module.globs.push(path.clone()),
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                if ident != "self" {
                    path.push(ident.to_string());
                }
                let name =
                    if let UseTree::Rename(it) = tree { it.rename.to_string() } else { path[path.len() - 1].clone() };
                self.module.imported.insert(name, path.clone());
            }
        }
        if is_public { &mut self.module.exports } else { &mut self.module.paths }.push(path);
    }

    /// A macro's arguments have no grammar, so any names with `::` between them are taken for a path.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut is_joined) = (vec![], false);
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => is_joined |= mark.spacing() == Spacing::Joint,
                TokenTree::Ident(name) if mem::take(&mut is_joined) => path.push(name.to_string()),
                TokenTree::Ident(name) => self.module.paths.push(mem::replace(&mut path, vec![name.to_string()])),
                TokenTree::Group(group) => {
                    is_joined = false;
                    self.read_tokens(group.stream());
                }
                _ => is_joined = false,
            }
        }
        self.module.paths.push(path);
    }
}

impl<'ast> Visit<'ast> for Reader<'ast> {
    fn visit_item(&mut self, item: &'ast Item) {
        let (name, attributes) = name_and_attributes(item);
        if !is_for_tests(attributes) {
            self.module.defined.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &'ast ItemMod) {
        self.children.push(item);
    }

    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        self.read_use(&item.tree, vec![], !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_visibility(&mut self, _: &'ast Visibility) {}

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.module.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.visit_path(&call.path);
        self.read_tokens(call.tokens.clone());
    }
}

/// What a path leads to.
enum Target {
    Module(Names),
    /// Anything else, by the module that defines it.
    ItemOf(Names),
}

impl Crate {
    pub fn read(root: &Path) -> Self {
        let mut source = Crate { folder: root.parent().unwrap().into(), modules: BTreeMap::new() };
        source.read_file(vec![], &root.file_name().unwrap().to_string_lossy());
        source
    }

    fn read_file(&mut self, name: Names, file: &str) {
        let path = self.folder.join(file);
        let text = fs::read_to_string(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
        let syntax = syn::parse_file(&text).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
        self.read_items(name, file, &syntax.items);
    }

    fn read_items(&mut self, name: Names, file: &str, items: &[Item]) {
        let mut reader = Reader::default();
        for item in items {
            reader.visit_item(item);
        }
        for child in reader.children {
            let name = [&name[..], &[child.ident.to_string()]].concat();
            let stem = name.join("/");
            let path = child
                .attrs
                .iter()
                .find(|it| it.path().is_ident("path"))
                .map(|it| &it.meta.require_name_value().unwrap().value);
            if let Some(syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. })) = path {
                self.read_file(name, &path.value());
                continue;
            }
            match &child.content {
                Some((_, items)) => self.read_items(name, file, items),
                None if self.folder.join(format!("{stem}.rs")).exists() => self.read_file(name, &format!("{stem}.rs")),
                None => self.read_file(name, &format!("{stem}/mod.rs")),
            }
        }
        self.modules.insert(name, Module { file: file.into(), ..reader.module });
    }

    /// What `name` means in the module `at`, unless it is of another crate or is not found.
    fn look_up(&self, at: &[String], name: &str, hops: usize) -> Option<Target> {
        let (module, child) = (&self.modules[at], [at, &[name.into()]].concat());
        match name {
            _ if hops > MAX_HOPS => None,
            "crate" => Some(Target::Module(vec![])),
            "self" => Some(Target::Module(at.into())),
            "super" => Some(Target::Module(at.split_last()?.1.into())),
            _ if self.modules.contains_key(&child) => Some(Target::Module(child)),
            _ if module.defined.contains(name) => Some(Target::ItemOf(at.into())),
            _ if module.imported.contains_key(name) => self.resolve(at, &module.imported[name], hops + 1),
            _ => module.globs.iter().filter(|glob| glob[0] != name).find_map(|glob| {
                match self.resolve(at, glob, hops + 1)? {
                    Target::Module(other) => self.look_up(&other, name, hops + 1),
                    Target::ItemOf(_) => None,
                }
            }),
        }
    }

    fn resolve(&self, from: &[String], path: &[String], hops: usize) -> Option<Target> {
        let mut target = self.look_up(from, path.first()?, hops)?;
        for name in &path[1..] {
            let Target::Module(at) = target else { break };
            // What is in a module but cannot be seen there has been defined by a macro.
            let is_foreign = self.modules[&at].imported.contains_key(name);
            target = self.look_up(&at, name, hops).or((!is_foreign).then_some(Target::ItemOf(at)))?;
        }
        Some(target)
    }

    pub fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for (name, module) in &self.modules {
            let files = module.paths.iter().filter_map(|path| match self.resolve(name, path, 0)? {
                // One word alone is a variable, not a module.
                Target::Module(_) if path.len() == 1 => None,
                Target::Module(other) | Target::ItemOf(other) => Some(self.modules[&other].file.clone()),
            });
            graph.entry(module.file.clone()).or_default().extend(files.filter(|file| *file != module.file));
        }
        graph
    }

    /// Every path as it is written, with its file.
    pub fn paths(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.modules.values().flat_map(|module| {
            module.paths.iter().chain(&module.exports).map(|path| (module.file.as_str(), path.as_slice()))
        })
    }
}
