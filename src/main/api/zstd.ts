// A thread has one zstd module, and starting it again would break the store's. So doors use the store's.
export { zstd } from '../engine/store/compression';
