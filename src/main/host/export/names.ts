import type { GraphNode } from '../../../shared/replies';

const CONTROL_PICTURES = 0x2400;

/** A visible stand-in for a character that a format cannot hold: ␀ to ␟ for the C0 controls, else �. */
export function standIn(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\ufffd';
}

/** Fit for a line of text, and for XML. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu, standIn);
}

/** Adds `_2`, `_3`… to each name that is reserved or came earlier, and to no other. */
export function distinctNames(
  names: readonly string[],
  reserved: readonly string[] = [],
  keyOf: (name: string) => string = (name) => name,
): string[] {
  const wanted = new Set(names.map(keyOf));
  const taken = new Set(reserved.map(keyOf));
  return names.map((name) => {
    let free = name;
    for (let copy = 2; taken.has(keyOf(free)) || (free !== name && wanted.has(keyOf(free))); copy++) {
      free = `${name}_${copy}`;
    }
    taken.add(keyOf(free));
    return free;
  });
}

/** A name for each type: its label, and also its id where types share a label. */
export function activityNames(nodes: readonly GraphNode[]): Map<string, string> {
  const uses = new Map<string, number>();
  for (const { label } of nodes) uses.set(label, (uses.get(label) ?? 0) + 1);
  return new Map(
    nodes.map(({ type, label }) => [type, uses.get(label) === 1 ? label : `${label} (${type})`]),
  );
}
