import type { Section } from "./sections.js";

export interface OutlineNode {
  label: string;
  size: number;
  children: OutlineNode[];
}

/** The note that says how many were left out needs about this many bytes. */
const REST_BYTES = 16;

export function nodeOf({ title, start, end, children }: Section, label = title): OutlineNode {
  return { label, size: end - start, children: children.map((child) => nodeOf(child)) };
}

/** Sorts files into their folders. Each is labelled with its path. */
export function treeOf(files: OutlineNode[]): OutlineNode {
  const root: OutlineNode = { label: "", size: 0, children: [] };
  for (const file of files) {
    const names = file.label.split(/(?<=\/)/);
    let folder = root;
    for (const label of names.slice(0, -1)) {
      if (folder.children.at(-1)?.label !== label) folder.children.push({ label, size: 0, children: [] });
      folder = folder.children.at(-1) ?? folder;
      folder.size += file.size;
    }
    folder.children.push({ ...file, label: names.at(-1) ?? "" });
  }
  return root;
}

/** Writes as much of a tree as fits in `room` bytes, opening its largest parts first. */
export function outlineOf(root: OutlineNode, room: number): string {
  const shown = new Map<OutlineNode, Set<OutlineNode>>();
  const bytesOf = ({ label }: OutlineNode): number => Buffer.byteLength(label) + 3;
  const waiting = [root];
  let left = room;
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const { children } = node;
    const cost = children.reduce((sum, child) => sum + bytesOf(child), 0);
    // A long list is thinned evenly, and only if it is too large a part of the whole to leave closed.
    const isMain = node === root || node.size * 3 > root.children.reduce((sum, { size }) => sum + size, 0);
    if (!children.length || (cost > left && !isMain)) continue;
    const stride = cost > left ? Math.ceil(cost / Math.max(1, left * 0.7 - REST_BYTES)) : 1;
    const kept = children.filter((child, i) => i % stride === 0 && bytesOf(child) <= left);
    left -= kept.reduce((sum, child) => sum + bytesOf(child), stride > 1 ? REST_BYTES : 0);
    shown.set(node, new Set(kept));
    waiting.push(...kept.filter((child) => child.children.length));
    waiting.sort((a, b) => a.size - b.size);
  }
  const write = (node: OutlineNode): string => {
    const kept = [...(shown.get(node) ?? [])];
    const parts = kept.map((child) => (shown.get(child)?.size ? `${child.label} {${write(child)}}` : child.label));
    const rest = node.children.length - kept.length;
    return [...parts, ...(rest ? [`and ${rest} more`] : [])].join(" | ");
  };
  return write(root);
}
