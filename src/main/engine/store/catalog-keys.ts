/** The sections of a dataset's outline, which hold JSON. */
export const OUTLINED_SECTIONS = ['dataset', 'annotations', 'segment', 'index', 'uploaded'] as const;
/** Last events are JSON, and the others bytes. */
export const BULKY_SECTIONS = ['tail', 'counters', 'summary', 'last'] as const;

export type OutlinedSection = (typeof OUTLINED_SECTIONS)[number];
export type BulkySection = (typeof BULKY_SECTIONS)[number];
export type Section = OutlinedSection | BulkySection;

export const isOutlined = (section: Section): section is OutlinedSection =>
  OUTLINED_SECTIONS.some((each) => each === section);

export const keyOf = (section: Section | 'seal', dataset: string, id = ''): string =>
  `${section}/${dataset}/${id}`;

export function under(prefix: string): { gte: string; lt: string } {
  return { gte: prefix, lt: `${prefix}\x7f` };
}
