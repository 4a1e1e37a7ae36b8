import { standIn } from './names';
import type { Value } from './table';

/** Parsers turn raw tabs and line ends in a value into spaces. */
const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
/** Markup, and whatever is outside the characters of XML 1.0. */
const NOT_LITERAL = /[&<>"]|[^ -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escapeXml(text: string): string {
  return text.replace(NOT_LITERAL, (found) => ESCAPES[found] ?? standIn(found));
}

/** One line of XES, or nothing for a missing value. */
export type AttributeWriter = (value: Value) => string;

export function attributeWriter(key: string, depth: number, isTime = false): AttributeWriter {
  const indent = '\t'.repeat(depth);
  const keyed = ` key="${escapeXml(key)}" value="`;
  const line = (tag: string, text: Value): string => `${indent}<${tag}${keyed}${text}"/>\n`;
  return (value) => {
    if (value === null) return '';
    if (typeof value === 'boolean') return line('boolean', value);
    if (typeof value === 'number') return line(Number.isSafeInteger(value) ? 'int' : 'float', value);
    // Python before 3.11 does not read "Z".
    return isTime ? line('date', value.replace('Z', '+00:00')) : line('string', escapeXml(value));
  };
}
