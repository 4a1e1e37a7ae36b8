// What users add to a chain dataset: ABIs, and labels for addresses.
import * as v from 'valibot';
import { dataset, name, paths, wholeNumber } from './params';
import type { Notice } from './replies';

export const MAX_LABELS = 10_000;

const address = v.pipe(
  v.string(),
  v.trim(),
  v.regex(/^0x[\da-f]{1,64}$/i, 'an address is 0x and hex digits'),
);
const shortText = v.pipe(
  v.string(),
  v.trim(),
  v.minLength(1, 'it is empty'),
  v.maxLength(100, 'it has over 100 characters'),
  v.regex(/^\P{Cc}*$/u, 'it holds a control character'),
);
/** Queries take it in place of an address or after a number, so it may look like neither. */
const labelText = v.pipe(
  shortText,
  v.regex(/^(?!0x[\da-f]*$|[\d,_]+$|[\da-f]{40,}$)/i, 'it would be read as a number or an address'),
);

/** A token has both `symbol` and `decimals`. Several addresses may share a name. */
const label = v.pipe(
  v.strictObject({
    address,
    name: labelText,
    symbol: v.optional(labelText),
    decimals: v.optional(v.pipe(wholeNumber, v.maxValue(77, 'a token has at most 77 decimals'))),
  }),
  v.check(
    ({ symbol, decimals }) => (symbol === undefined) === (decimals === undefined),
    'a token needs both a symbol and decimals',
  ),
);
/** In replies the address is spelled as in events. */
export type AddressLabel = v.InferOutput<typeof label>;

export const annotationRequests = {
  abis: v.strictObject({ dataset }),
  /** From files and build folders, or from `text`: JSON, or event signatures. An ABI replaces one of the same name. */
  addAbis: v.strictObject({
    dataset,
    paths: v.optional(paths),
    text: v.optional(v.string()),
    /** For a single ABI. */
    name: v.optional(shortText),
    /** The ABIs decode only the events of these contracts, and come first for them. */
    addresses: v.optional(v.array(address), []),
  }),
  removeAbis: v.strictObject({ dataset, names: v.array(name) }),
  /** Tells ABIs and build folders from data to import. */
  areAbis: v.strictObject({ paths }),
  eventTypes: v.strictObject({ dataset }),
  labels: v.strictObject({ dataset }),
  /** Each replaces the label that its address has. */
  setLabels: v.strictObject({ dataset, labels: v.pipe(v.array(label), v.maxLength(MAX_LABELS)) }),
  removeLabels: v.strictObject({ dataset, addresses: v.array(address) }),
};

export interface AbiSummary {
  name: string;
  /** Empty if it is for every contract. */
  addresses: string[];
  /** Human-readable signatures. */
  events: string[];
}

export interface EventArgument {
  /** Its key in `args`. The query field and case field is `arg.NAME`. */
  name: string;
  /** As in `argTypes`. */
  type: string;
  /** As in `tokenAmounts`. */
  isTokenAmount: boolean;
}

export interface EventType {
  type: string;
  label: string;
  events: number;
  /** The ways in which its events may be decoded, in the order in which they are tried. None: it shows raw. */
  layouts: { signature: string; /** Null if built in. */ abi: string | null; args: EventArgument[] }[];
}

export interface AnnotationReplies {
  abis: { abis: AbiSummary[] };
  addAbis: { added: AbiSummary[]; notices: Notice[] };
  removeAbis: { removed: string[] };
  areAbis: { areAbis: boolean };
  /** The types that the dataset has, most frequent first. */
  eventTypes: { types: EventType[] };
  /** By name. */
  labels: { labels: AddressLabel[] };
  setLabels: { labels: AddressLabel[] };
  removeLabels: { removed: string[] };
}
