import type { EventType } from '../../shared/annotations';
import { termText } from '../../shared/query/filter';
import type { DatasetSummary } from '../../shared/replies';

export type Role = 'emitted' | 'mentioned' | 'sent';

/** The addresses that a type carries in its data, where no topic shows them. */
function unindexedAddresses({ layouts }: EventType): Set<string> {
  return new Set(
    layouts.flatMap(({ signature, args }) => {
      const parameters = signature.split(/[,()]/);
      return args
        .filter(({ type }) => type.startsWith('address'))
        .map(({ name }) => name)
        .filter((name) => !parameters.some((parameter) => parameter.endsWith(` indexed ${name}`)));
    }),
  );
}

export function queriesOf(
  { kind, fields }: DatasetSummary,
  types: EventType[],
  address: string,
): Record<Role, string> {
  const places = fields
    .filter((field) => (kind === 'evm' ? /^topic[1-3]$/ : /^(key[1-9]\d*|data)$/).test(field))
    .map((field) => termText(field, address));
  // Sorted, so that the query stays the same while a live source changes the types' ranks.
  const inData = types
    .flatMap((type) =>
      [...unindexedAddresses(type)].map(
        (name) => `(${termText('type', type.type)} ${termText(`arg.${name}`, address)})`,
      ),
    )
    .sort();
  return {
    emitted: termText('address', address),
    mentioned: [...places, ...inData].join(' OR '),
    sent: termText('tx.from', address),
  };
}
