import { createRequire } from 'node:module';
import type * as Abi from 'ox/Abi';
import type * as AbiParameters from 'ox/AbiParameters';

// Events are decoded in the middle of a scan, which cannot await an import, and a lookup should load none of this.
const load = createRequire(import.meta.url);
let parameters: typeof AbiParameters | undefined;

export const oxAbi = (): typeof Abi => load('ox/Abi') as typeof Abi;
export const oxParameters = (): typeof AbiParameters =>
  (parameters ??= load('ox/AbiParameters') as typeof AbiParameters);
