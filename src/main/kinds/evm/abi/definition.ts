import { keccak_256 } from '@noble/hashes/sha3.js';
import type { DatasetRecord } from '../../../engine/query/record';
import { TOKEN_EVENTS, WELL_KNOWN_EVENTS } from '../signatures';
import { oxAbi } from './ox';

export const ABIS = 'abis';

export interface Parameter {
  name?: string;
  type: string;
  indexed?: boolean;
  components?: readonly Parameter[];
}

export interface EventDefinition {
  name: string;
  inputs: readonly Parameter[];
  /** Its first topic, in plain hex. */
  topic: string;
}

/** As a dataset keeps it. `AbiCatalog` says which of several decodes an event. */
export interface StoredAbi {
  name: string;
  addresses: string[];
  events: EventDefinition[];
}

const NO_ABIS: StoredAbi[] = [];

export function abisOf({ annotations }: Pick<DatasetRecord, 'annotations'>): StoredAbi[] {
  return (annotations?.[ABIS] as StoredAbi[] | undefined) ?? NO_ABIS;
}

/** With a struct's members in brackets. */
export function typeOf({ type, components }: Parameter, withNames = false): string {
  if (!components) return type;
  const members = withNames ? listed(components) : components.map((member) => typeOf(member)).join();
  return type.replace('tuple', () => `(${members})`);
}

function listed(parameters: readonly Parameter[]): string {
  return parameters
    .map((each) => [typeOf(each, true), each.indexed && 'indexed', each.name].filter(Boolean).join(' '))
    .join(', ');
}

export function signatureOf({ name, inputs }: Omit<EventDefinition, 'topic'>): string {
  return `${name}(${listed(inputs)})`;
}

export const hashOf = (text: string): Buffer => Buffer.from(keccak_256(Buffer.from(text)));

export function define({ name, inputs }: Omit<EventDefinition, 'topic'>): EventDefinition {
  const topic = hashOf(`${name}(${inputs.map((input) => typeOf(input)).join()})`).toString('hex');
  return { name, inputs, topic };
}

/** What `args` calls each parameter: its name, or `_` and its position if that is missing or taken. */
export function namesOf(parameters: readonly Parameter[]): string[] {
  const taken = new Set<string>();
  return parameters.map(({ name }, position) => {
    let unique = name || `_${position}`;
    while (taken.has(unique)) unique += `_${position}`;
    taken.add(unique);
    return unique;
  });
}

function definedOnce(signatures: string[]): () => EventDefinition[] {
  let events: EventDefinition[] | undefined;
  return () =>
    (events ??= oxAbi()
      .from(signatures.map((signature) => `event ${signature}`) as readonly string[])
      .flatMap((item) => (item.type === 'event' ? [define(item)] : [])));
}

export const tokenEvents = definedOnce(TOKEN_EVENTS);
export const builtInEvents = definedOnce(WELL_KNOWN_EVENTS);
