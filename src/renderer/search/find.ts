import type { DatasetSummary, Match } from '../../shared/replies';
import { call } from '../api/client';
import { formatCount } from '../format';
import { blockUrl, caseUrl, datasetUrl } from '../routes';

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

const TOPIC_FIELDS = ['topic0', 'topic1', 'topic2', 'topic3'];

/** Filters are offered on the datasets in `scope`. Hashes, numbers and ids are looked up everywhere. */
export async function find(text: string, scope: DatasetSummary[]): Promise<Finding> {
  const chains = scope.filter(({ kind }) => kind === 'evm');
  const filters = (title: string, query: string, datasets = chains): Destination[] =>
    datasets.map(({ name }) => ({ dataset: name, title, url: datasetUrl(name, 'events', query) }));

  // Block numbers are shown with commas, and get copied that way.
  const sought = chains.length && /^\d{1,3}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text;
  const digits = /^(?:0x)?([\da-f]+)$/.exec(sought.replace(/\s/g, '').toLowerCase())?.[1] ?? '';
  const hex = `0x${digits}`;

  const matches = (await call('resolve', { text: sought })).matches.map(destinationOf);
  if (digits.length === 40) matches.unshift(...filters('Events of this address', hex));
  const otherwise = (advice: string, suggestions: Destination[] = []) => ({ matches, advice, suggestions });
  const asFilter = filters('Use it as a filter', text, scope);
  if (scope.length > 0 && chains.length === 0)
    return otherwise('No case or event has this id. Letter case matters in a case id.', asFilter);
  if (digits.length === 40) return otherwise('Import a dataset to search for this address.');
  if (digits.length === 64) {
    return otherwise(
      'No stored block or transaction has this hash. It may be in blocks that are not imported, or be a topic.',
      filters('Look for it in topics', TOPIC_FIELDS.map((field) => `${field}:${hex}`).join(' OR ')),
    );
  }
  if (/^\d{1,15}$/.test(digits)) return otherwise('No dataset holds a block or case with this number.');
  if (digits.length > 15)
    return otherwise(`This has ${digits.length} hex digits. A hash has 64, an address 40.`);
  if (/^\d+-\d+-\d+$/.test(text)) return otherwise('No dataset holds an event with this id.');
  return otherwise(
    'Search takes a block or transaction hash, a block number, an address, a case id or an event id.',
    asFilter,
  );
}

function destinationOf(match: Match): Destination {
  const { dataset, kind, blockNumber, transactionIndex, logIndex } = match;
  if (kind === 'case' || blockNumber === undefined) {
    const { case: caseId = '', id, label } = match;
    const title = id ? `${label} in case ${caseId} (${id})` : `Case ${caseId}`;
    return { dataset, title, url: caseUrl(dataset, caseId, {}, id) };
  }
  const block = formatCount(blockNumber);
  const titles = {
    block: `Block ${block}`,
    transaction: `Transaction ${transactionIndex} of block ${block}`,
    event: `Event ${logIndex} of block ${block}`,
  };
  return { dataset, title: titles[kind], url: blockUrl(dataset, blockNumber, transactionIndex, logIndex) };
}
