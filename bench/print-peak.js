// Loaded before a command, to print its peak memory in KiB. Linux's `maxRSS` starts at that of the parent.
import { existsSync, readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const STATUS = '/proc/self/status';
const peak = () =>
  existsSync(STATUS)
    ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))?.[1]
    : process.resourceUsage().maxRSS;

if (isMainThread) process.on('exit', () => console.error('peak', String(peak())));
