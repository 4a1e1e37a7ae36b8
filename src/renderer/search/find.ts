import type { DatasetSummary, KindName, Match } from '../../shared/replies';
import { call } from '../api/client';
import { formatCount, shortHex } from '../format';
import { addressUrl, blockUrl, caseUrl, datasetUrl, eventUrl, transactionUrl } from '../routes';

export interface Destination {
  dataset: string;
  title: string;
  url: string;
}

export interface Finding {
  matches: Destination[];
  /** For when nothing matches: why, and what else to try. */
  advice: string;
  suggestions: Destination[];
}

/** Shorter than this, hex is more likely a number or a part of something than a Starknet address. */
const FELT_ADDRESS_DIGITS = 50;
const MAX_HASHES_IN_LINE = 8;

/** Addresses and filters are offered on the datasets in `scope`. Hashes, numbers and ids are looked up everywhere. */
export async function find(text: string, scope: DatasetSummary[]): Promise<Finding> {
  const chains = scope.filter(({ kind }) => kind !== 'log');
  const filters = (title: string, query: string, datasets: DatasetSummary[]): Destination[] =>
    datasets.map(({ name }) => ({ dataset: name, title, url: datasetUrl(name, 'events', query) }));
  const addresses = (kind: KindName, address: string): Destination[] =>
    chains
      .filter((chain) => chain.kind === kind)
      .map(({ name }) => ({
        dataset: name,
        title: 'Events of this address',
        url: addressUrl(name, address),
      }));

  // Block numbers are shown with commas, and get copied that way.
  const sought = chains.length && /^\d{1,3}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text;
  const matches = (await call('resolve', { text: sought })).matches.map(destinationOf);

  // A whole line of some program's log is searched for the hashes in it, or else for its one address.
  const inLine = [...new Set(text.match(/\b0x[\da-f]{40,64}\b/gi))].filter((part) => part !== text);
  const hashes = inLine.filter((part) => part.length > FELT_ADDRESS_DIGITS).slice(0, MAX_HASHES_IN_LINE);
  if (matches.length === 0 && inLine.length > 0) {
    const findings = await Promise.all(
      (hashes.length ? hashes : [inLine[0]]).map((part) => find(part, scope)),
    );
    return { ...findings[0], matches: findings.flatMap((finding) => finding.matches) };
  }

  const digits = /^(?:0x)?([\da-f]+)$/.exec(sought.replace(/\s/g, '').toLowerCase())?.[1] ?? '';
  const hex = `0x${digits}`;
  if (digits.length === 40) matches.unshift(...addresses('evm', hex));
  const otherwise = (advice: string, suggestions: Destination[] = []) => ({ matches, advice, suggestions });
  const asFilter = filters('Use it as a filter', text, scope);
  if (scope.length > 0 && chains.length === 0)
    return otherwise('No case or event has this id. Letter case matters in a case id.', asFilter);
  if (digits.length === 40) return otherwise('Import a dataset to search for this address.');
  // On Starknet a hash and an address look alike, so what is no stored hash is an address if some event names it.
  const isFelt = digits.length >= FELT_ADDRESS_DIGITS && digits.length <= 64;
  const asFelt = isFelt ? addresses('starknet', `0x${digits.replace(/^0+(?=.)/, '')}`) : [];
  for (const page of matches.length ? [] : asFelt) {
    const naming = await call('events', { dataset: page.dataset, query: hex, limit: 1 });
    if (naming.events.length > 0) matches.push(page);
  }
  if (digits.length === 64 || asFelt.length > 0) {
    const inTopics = filters(
      'Look for it in topics',
      hex,
      chains.filter(({ kind }) => kind === 'evm'),
    );
    return otherwise(
      'No stored block or transaction has this hash. It may be in blocks that are not imported, or be something else.',
      [...(digits.length === 64 ? inTopics : []), ...asFelt],
    );
  }
  if (/^\d{1,15}$/.test(digits)) return otherwise('No dataset holds a block or case with this number.');
  if (digits.length > 15)
    return otherwise(`This has ${digits.length} hex digits. A hash has 64, an address 40.`);
  matches.push(...(await labelled(text, chains)));
  if (/^\d+-\d+-\d+$/.test(text)) return otherwise('No dataset holds an event with this id.');
  return otherwise(
    'Search takes a block or transaction hash, a block number, an address or its label, a case id or an event id.',
    asFilter,
  );
}

async function labelled(text: string, chains: DatasetSummary[]): Promise<Destination[]> {
  const lists = chains.map(async ({ name: dataset }) =>
    (await call('labels', { dataset })).labels
      .filter(({ name, symbol }) => [name, symbol].some((one) => one?.toLowerCase() === text.toLowerCase()))
      .map(({ name, address }) => ({
        dataset,
        title: `${name} (${shortHex(address)})`,
        url: addressUrl(dataset, address),
      })),
  );
  return (await Promise.all(lists)).flat();
}

function destinationOf(match: Match): Destination {
  const { dataset, kind, blockNumber, transactionIndex, logIndex } = match;
  if (kind === 'case' || blockNumber === undefined) {
    const { case: caseId = '', id, label } = match;
    const title = id ? `${label} in case ${caseId} (${id})` : `Case ${caseId}`;
    return { dataset, title, url: caseUrl(dataset, caseId, {}, id) };
  }
  const block = formatCount(blockNumber);
  if (transactionIndex === undefined)
    return { dataset, title: `Block ${block}`, url: blockUrl(dataset, blockNumber) };
  if (logIndex === undefined) {
    const url = transactionUrl(dataset, blockNumber, transactionIndex);
    return { dataset, title: `Transaction ${transactionIndex} of block ${block}`, url };
  }
  const id = `${blockNumber}-${transactionIndex}-${logIndex}`;
  return { dataset, title: `Event ${id}`, url: eventUrl(dataset, id) };
}
