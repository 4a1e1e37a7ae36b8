import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

// Real chain data may not be redistributed, so it is read from beside the checkout.
const root = process.env.WAKELINE_TEST_DATA ?? resolve(import.meta.dirname, '../../../shared/data');

export const hasSharedData = existsSync(root);
if (!hasSharedData) console.warn(`Skipping the tests on real data: there is none at ${root}.`);

export const sharedData = (path: string) => resolve(root, path);
