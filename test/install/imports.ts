import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Static and dynamic ones, of packages. */
const IMPORT = /(?:^import (?:.* from )?|\bimport\()"((?!node:|electron")[@a-z][^"]*)"/gm;

/** Loads each package that the app at `root` imports. One that only some command needs would be missed otherwise. */
export function loadDependencies(root: string) {
  const folder = join(root, 'out/main');
  const code = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const names = new Set(Array.from(code.join('\n').matchAll(IMPORT), ([, name]) => name));
  assert.ok(names.has('kafkajs') && names.has('piscina'));
  const script = [...names].map((name) => `await import('${name}');`).join('');
  execFileSync(process.execPath, ['--no-warnings', '--input-type=module', '--eval', script], { cwd: folder });
}
