import type { Params } from '../../shared/requests';
import { parseHeaders } from '../../shared/source-headers';
import { DEFAULT_RATE, MAX_RATE, SASL_MECHANISMS } from '../../shared/sources';

type Option = Exclude<keyof Params<'follow'>, 'dataset' | 'source'>;
export type Entries = Partial<Record<Option, string>>;

export interface OptionField {
  name: Option;
  label: string;
  placeholder?: string;
  type?: 'number' | 'password';
  max?: number;
  choices?: readonly string[];
  isWide?: boolean;
}

export interface SourceForm {
  title: string;
  about: string;
  /** Absent where there is nothing to name. */
  source?: { label: string; example: string };
  fields: OptionField[];
  /** Folded away. */
  options: OptionField[];
}

const BLOCKS: OptionField[] = [
  { name: 'from', label: 'First block', type: 'number', placeholder: 'Automatic' },
  { name: 'to', label: 'Last block', type: 'number', placeholder: 'None: follow the head' },
  { name: 'addresses', label: 'Only these contracts', placeholder: '0x…, 0x…', isWide: true },
];
const HEADER: OptionField = {
  name: 'headers',
  label: 'Header',
  type: 'password',
  placeholder: 'Authorization: Bearer …',
  isWide: true,
};
const BY_NAME = 'Found by name';
const READING: OptionField[] = [
  { name: 'case', label: 'Case column', placeholder: BY_NAME },
  { name: 'activity', label: 'Activity column', placeholder: BY_NAME },
  { name: 'time', label: 'Time column', placeholder: BY_NAME },
  { name: 'start', label: 'Start column', placeholder: 'None' },
  { name: 'timeFormat', label: 'Time format', placeholder: 'From the values' },
  { name: 'zone', label: 'Zone of times that state none', placeholder: 'The dataset’s, or UTC' },
  { name: 'encoding', label: 'Encoding', placeholder: 'UTF-8' },
  { name: 'activityPrefix', label: 'Activity prefix', placeholder: 'None' },
];

export const SOURCE_FORMS = {
  node: {
    title: 'Node',
    about: 'An EVM or Starknet JSON-RPC endpoint, such as a local anvil or a provider.',
    source: { label: 'Node URL', example: 'http://127.0.0.1:8545' },
    fields: BLOCKS,
    options: [HEADER],
  },
  portal: {
    title: 'Portal',
    about: 'A dataset of an SQD portal or hotblocks server.',
    source: { label: 'Dataset URL', example: 'https://portal.sqd.dev/datasets/ethereum-mainnet' },
    fields: BLOCKS,
    options: [HEADER],
  },
  kafka: {
    title: 'Kafka',
    about: 'A topic of JSON or CSV messages. Write kafkas:// for TLS.',
    source: { label: 'Topic URL', example: 'kafka://127.0.0.1:9092/orders' },
    fields: [
      { name: 'user', label: 'User', placeholder: 'None' },
      { name: 'password', label: 'Password', type: 'password' },
    ],
    options: [
      ...READING,
      { name: 'columns', label: 'Header line of CSV messages', placeholder: 'case,activity,time' },
      { name: 'sasl', label: 'SASL mechanism', choices: SASL_MECHANISMS },
      { name: 'from', label: 'First offset', type: 'number', placeholder: 'The oldest' },
      { name: 'tlsCa', label: 'Certificate authority', placeholder: 'Path of a PEM file' },
      { name: 'tlsCert', label: 'Client certificate', placeholder: 'Path of a PEM file' },
      { name: 'tlsKey', label: 'Client key', placeholder: 'Path of a PEM file' },
    ],
  },
  file: {
    title: 'File',
    about: 'A CSV or JSON Lines file that another program keeps writing. It may be rotated.',
    source: { label: 'Path of the file', example: '/var/log/shop/events.jsonl' },
    fields: [],
    options: READING,
  },
  random: {
    title: 'Random',
    about: 'A made-up order process, to watch the views move.',
    fields: [
      {
        name: 'rate',
        label: 'Events a second',
        type: 'number',
        max: MAX_RATE,
        placeholder: String(DEFAULT_RATE),
      },
    ],
    options: [],
  },
} satisfies Record<string, SourceForm>;

export type FormName = keyof typeof SOURCE_FORMS;

/** Adds the scheme that a user left out. */
export function sourceOf(form: FormName, typed: string): string {
  const text = typed.trim();
  if (form === 'random') return form;
  if (form === 'file' || text.includes('://')) return text;
  if (form === 'kafka') return `kafka://${text}`;
  return `${/^(localhost|127\.|\[::1\])/.test(text) ? 'http' : 'https'}://${text}`;
}

/** Never from a URL's path, which may be a key. */
export function suggestedName(form: FormName, typed: string): string {
  const last = typed.trim().split(/[/\\]/).at(-1) ?? '';
  const isNamed =
    form === 'file' ||
    (form === 'kafka' && /\/[\w.-]+$/.test(typed) && !typed.endsWith(`//${last}`)) ||
    /\/datasets\/[\w-]+$/.test(typed);
  return (
    (isNamed && last) ||
    { node: 'chain', portal: 'chain', kafka: 'events', file: 'events', random: 'orders' }[form]
  );
}

export function optionsOf({ fields, options }: SourceForm, entries: Entries): Partial<Params<'follow'>> {
  const valueOf = ({ name, type }: OptionField, text: string): unknown => {
    if (name === 'addresses') return text.split(/[\s,]+/).filter(Boolean);
    if (name === 'headers') return parseHeaders(text);
    return type === 'number' ? Number(text) : text;
  };
  const filled = [...fields, ...options].filter(({ name }) => entries[name]?.trim());
  return Object.fromEntries(filled.map((field) => [field.name, valueOf(field, entries[field.name] ?? '')]));
}
