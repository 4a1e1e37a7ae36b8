import { describe, expect, it } from 'vitest';
import { findChain, previewFiles } from '../../../src/main/host/preview';
import { logs, ndjson, reply } from '../records';
import { save, scratch } from '../support';
import { csv, EVENTS, inputsOf, signal, TABLE, type Options } from './support';

const inputsFor = (contents: string[]) =>
  inputsOf(...contents.map((content, index) => save(content, `f${index}`)));
const preview = async (content: string, options?: Options) =>
  previewFiles(await inputsFor([content]), { paths: [], ...options }, scratch, signal);

describe('findChain', () => {
  it.each([
    ['evm', [ndjson(logs)]],
    ['evm', [JSON.stringify(reply([]))]],
    ['evm', ['evt_tx_hash,evt_index,value\n0x1,2,3\n']],
    ['evm', ['case,activity,block_timestamp,block_number,log_index,topic0\n']],
    ['log', ['wakeline:id,case,activity,time,block_number,log_index,topic0\n']],
    ['evm', ['', 'Notes\n', csv(TABLE), ndjson(logs)]],
    ['log', [csv(TABLE)]],
    ['log', [JSON.stringify({ result: EVENTS })]],
    ['log', ['wakeline:id,case,activity,time,blockNumber,hash,from,to\n']],
    ['log', ['<log/>']],
  ])('finds %s in sample %#', async (kind, contents) => {
    expect((await findChain(await inputsFor(contents), { scratch, signal })) ?? 'log').toBe(kind);
  });
});

describe('previewFiles', () => {
  it('shows what it found, and each reading of the time', async () => {
    expect(await preview('Order;Activity;Date\n1;Pack;01.02.2024\n', { zone: 'Europe/Berlin' })).toEqual({
      kind: 'log',
      format: 'csv',
      encoding: 'utf-8',
      columns: ['Order', 'Activity', 'Date'],
      rows: [['1', 'Pack', '01.02.2024']],
      mapping: { activity: ['Activity'], time: 'Date' },
      timeFormats: [
        { format: 'dd.MM.yyyy', example: '2024-01-31T23:00:00.000Z' },
        { format: 'MM.dd.yyyy', example: '2024-01-01T23:00:00.000Z' },
      ],
    });
  });

  it('shows chain data as a log once a column is chosen', async () => {
    expect(await preview(ndjson(logs))).toEqual({ kind: 'evm' });
    expect(await preview(ndjson(logs), { case: 'address' })).toMatchObject({
      mapping: { case: 'address' },
      timeFormats: [],
    });
  });
});
