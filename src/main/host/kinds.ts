import { evm } from '../kinds/evm/kind';
import type { Kind } from '../kinds/kind';

export const kinds: Record<string, Kind> = { [evm.schema.name]: evm };
