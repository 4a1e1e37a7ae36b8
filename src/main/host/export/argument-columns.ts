import { inUnits } from '../../../shared/amounts';
import type { Argument, Layout } from '../../kinds/evm/abi/layout';
import type { Decoding } from '../event-types';
import { textColumn, type Column, type Table } from './column';
import { DecodedEvents, type DecodedEvent } from './decoded-events';
import type { Frame } from './frame';
import type { Texts } from './texts';

const MOST_ARGUMENT_COLUMNS = 16;

/** Returns false for a null. */
type Writer = (event: DecodedEvent, events: DecodedEvents, frame: Frame) => boolean;

function byLayout<T>(make: (args: Argument[]) => T): (layout: Layout) => T {
  const made = new Map<Layout, T>();
  return (layout) => made.get(layout) ?? (made.set(layout, make(layout.args)).get(layout) as T);
}

function argumentWriter(name: string): Writer {
  const named = byLayout((args) => args.filter((arg) => arg.name === name));
  return (event, events) => {
    const found = named(event.layout);
    if (found.length > 0) events.write(event, found[0], false);
    return found.length > 0;
  };
}

/** A JSON object of the arguments that are not `left`. With none, it is null if any name is left out. */
function objectWriter(left: ReadonlySet<string>): Writer {
  const membersOf = byLayout((args) =>
    args
      .filter(({ name }) => !left.has(name))
      .map((arg, at) => ({ arg, key: Buffer.from(`${at > 0 ? ',' : ''}${JSON.stringify(arg.name)}:`) })),
  );
  return (event, events, { out }) => {
    const members = membersOf(event.layout);
    if (members.length === 0 && left.size > 0) return false;
    out.ascii('{');
    for (const { arg, key } of members) {
      for (const byte of key) out.byte(byte);
      events.write(event, arg, true);
    }
    out.ascii('}');
    return true;
  };
}

function tokenWriters(tokens: Decoding['tokens']): Record<'amount' | 'symbol', Writer> {
  const byAddress = new Map(tokens.map((token) => [token.address, token]));
  const amountsOf = byLayout((args) => args.filter(({ isTokenAmount }) => isTokenAmount));
  const writer =
    (textOf: (token: (typeof tokens)[number], amount: () => string) => string): Writer =>
    (event, events, { out }) => {
      const amounts = amountsOf(event.layout);
      const token = amounts.length === 1 ? byAddress.get(events.addressOf(event.row)) : undefined;
      if (token) out.utf8(textOf(token, () => events.valueOf(event, amounts[0]) as string));
      return token !== undefined;
    };
  return {
    amount: writer(({ decimals }, amount) => inUnits(amount(), decimals)),
    symbol: writer(({ symbol }) => symbol),
  };
}

/** The most frequent arguments have a column each, and the rest share one as JSON. */
export function argumentColumns({ catalog, argumentNames, tokens }: Decoding): Omit<Table, 'fixed'> {
  const reader =
    (write: Writer) =>
    (frame: Frame): Texts => {
      const events = frame.once(catalog, () => new DecodedEvents(frame, catalog));
      return events.spell((event) => write(event, events, frame));
    };
  const own = new Set(argumentNames.slice(0, MOST_ARGUMENT_COLUMNS));
  const attributes = [...own].map((name): Column => ({
    ...textColumn(`arg.${name}`, reader(argumentWriter(name))),
    hasIntegers: true,
  }));
  if (argumentNames.length > own.size) attributes.push(textColumn('other_args', reader(objectWriter(own))));
  for (const [name, write] of tokens.length > 0 ? Object.entries(tokenWriters(tokens)) : [])
    attributes.push(textColumn(name, reader(write)));
  return { attributes, args: reader(objectWriter(new Set())) };
}
