import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { sharedData } from '../support/shared-data';

export const readJson = (path: string) => JSON.parse(gunzipSync(readFileSync(path)).toString());

/** The rows of the manifest's tables. */
export function listedBlocks() {
  let folder = '';
  return readFileSync(sharedData('starknet/MANIFEST.md'), 'utf8')
    .split('\n')
    .flatMap((line) => {
      folder = /^## (\S+)\//.exec(line)?.[1] ?? folder;
      const [, file, block, , transactions, events] = line.split('|').map((cell) => cell.trim());
      if (!file?.endsWith('.json.gz')) return [];
      return {
        path: sharedData(`starknet/${folder}/${file}`),
        network: /^([a-z-]+)-\w+\./.exec(file)![1],
        number: Number(block),
        transactions: Number(transactions),
        events: Number(events),
      };
    });
}

export const pathsOf = (network: string, ...numbers: number[]) =>
  listedBlocks()
    .filter((block) => block.network === network && (numbers.length === 0 || numbers.includes(block.number)))
    .map(({ path }) => path);
