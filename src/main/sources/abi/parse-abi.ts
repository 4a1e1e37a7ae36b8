import * as v from 'valibot';
import { reasonOf, WakelineError } from '../../../shared/errors';
import { parseJson } from '../../../shared/json-shape';
import { define, type EventDefinition, type Parameter } from '../../kinds/evm/abi/definition';
import { parseSignatures } from './signatures';

const MOST_INDEXED = 3;
/** Of one event, with the members of its structs. */
const MOST_ARGUMENTS = 1000;
/** Structs and dimensions of arrays. */
const MOST_DEPTH = 32;
const sizes = (step: number): string => Array.from({ length: 32 }, (_, at) => (at + 1) * step).join('|');
const TYPE = new RegExp(
  `^(address|bool|string|function|tuple|bytes(${sizes(1)})?|u?int(${sizes(8)}))(\\[([1-9]\\d*)?\\])*$`,
);
const NAME = /^[A-Za-z_$][\w$]{0,199}$/;

const badName = ({ received }: v.BaseIssue<unknown>): string => `${received} is not a Solidity name`;
const name = v.pipe(v.string(), v.regex(NAME, badName));
const parameter: v.GenericSchema<unknown, Parameter> = v.pipe(
  v.object({
    name: v.optional(v.union([v.literal(''), name], badName)),
    type: v.pipe(
      v.string(),
      v.maxLength(200, 'a type has over 200 characters'),
      v.transform((type) => type.replace(/^u?int(?!\d)/, '$&256')),
      v.regex(TYPE, ({ received }) => `${received} is not a type that can be decoded`),
    ),
    indexed: v.optional(v.boolean()),
    components: v.optional(v.array(v.lazy(() => parameter))),
  }),
  v.check(
    ({ type, components = [] }) => type.startsWith('tuple') === components.length > 0,
    'a struct has no members, or another type has some',
  ),
  v.transform(({ components, ...rest }) => (components?.length ? { ...rest, components } : rest)),
);
const countOf = (parameters: readonly Parameter[] = []): number =>
  parameters.reduce((sum, { components }) => sum + 1 + countOf(components), 0);
const depthOf = (parameters: readonly Parameter[]): number =>
  parameters.reduce(
    (most, { type, components }) =>
      Math.max(most, type.split('[').length - 1 + (components ? 1 + depthOf(components) : 0)),
    0,
  );

const event = v.object({
  name,
  inputs: v.pipe(
    v.optional(v.array(parameter), []),
    v.check(
      (inputs) => countOf(inputs) <= MOST_ARGUMENTS,
      `there are over ${MOST_ARGUMENTS} arguments and members of structs`,
    ),
    v.check((inputs) => depthOf(inputs) <= MOST_DEPTH, `structs and arrays nest over ${MOST_DEPTH} deep`),
    v.check(
      (inputs) => inputs.filter(({ indexed }) => indexed).length <= MOST_INDEXED,
      `over ${MOST_INDEXED} arguments are indexed`,
    ),
  ),
});

/** What a file or a pasted text says about one contract. */
export interface ParsedAbi {
  name?: string;
  /** The path of its Solidity file, where a compiler gave it. */
  source?: string;
  events: EventDefinition[];
  /** The names of the events that have no first topic to know them by. */
  anonymous: string[];
}

const refusal = (cause: string): WakelineError => new WakelineError('BAD_FILE', cause);
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;
const textOr = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function fromItems(items: readonly unknown[]): ParsedAbi {
  const parsed: ParsedAbi = { events: [], anonymous: [] };
  const signatures = items.filter((item) => typeof item === 'string');
  for (const item of [...items, ...parseSignatures(signatures.join('\n'))]) {
    if (!isObject(item) || item.type !== 'event') continue;
    if (item.anonymous === true) parsed.anonymous.push(String(item.name));
    else {
      const checked = v.safeParse(event, item, { abortEarly: true });
      if (!checked.success) throw refusal(`In the event ${String(item.name)}, ${checked.issues[0].message}.`);
      parsed.events.push(define(checked.output));
    }
  }
  return parsed;
}

function readJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw refusal(`It is not valid JSON: ${reasonOf(error)}`);
  }
}

function fromJson(json: unknown): ParsedAbi[] {
  if (Array.isArray(json)) return [fromItems(json)];
  if (!isObject(json)) return [];
  if (json.type === 'event') return [fromItems([json])];
  // A block explorer's reply holds the ABI as a string.
  const abi = json.abi ?? json.result ?? (isObject(json.output) ? json.output.abi : undefined);
  if (Array.isArray(abi) || (typeof abi === 'string' && abi.startsWith('['))) {
    const { settings } = isObject(json.metadata) ? json.metadata : json;
    const [target] = Object.entries(isObject(settings) ? (settings.compilationTarget ?? {}) : {});
    return fromJson(typeof abi === 'string' ? readJson(abi) : abi).map((parsed) => ({
      ...parsed,
      name: textOr(json.contractName ?? target?.[1]),
      source: textOr(json.sourceName ?? target?.[0]),
    }));
  }
  // solc's own output lists contracts by "FILE:NAME", or by file and then by name.
  return Object.entries(isObject(json.contracts) ? json.contracts : {}).flatMap(([key, value]) => {
    const contracts = !isObject(value)
      ? {}
      : 'abi' in value
        ? { [key.slice(key.lastIndexOf(':') + 1)]: value }
        : value;
    return Object.entries(contracts).flatMap(([contract, output]) =>
      fromJson(output).map((parsed) => ({ ...parsed, name: contract, source: key })),
    );
  });
}

/** JSON in any of the usual wrappings, or signatures. Errors do not say where the text came from. */
export function parseAbis(text: string): ParsedAbi[] {
  const trimmed = text.trim();
  return fromJson(/^[[{]/.test(trimmed) ? readJson(trimmed) : [trimmed]);
}
