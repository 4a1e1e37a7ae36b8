// Installs Wakeline outside the checkout, in the ways that users do, and uses it. It needs the npm registry.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadDependencies } from './imports';
import { checkPackagedApp } from './packaged';
import { tryWakeline } from './try';

const ROOT = join(import.meta.dirname, '../..');
/** `npm run` hands its settings down, and a user's shell has none of them. */
const SET_BY_NPM = /^npm_(?!config_(registry|cache|userconfig)$)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_NPM.test(name)));

function npm(cwd: string, ...args: string[]) {
  return execFileSync('npm', [...args, '--prefer-offline', '--no-audit', '--loglevel=error'], {
    cwd,
    env,
    encoding: 'utf8',
  }).trim();
}

const tarball = (folder: string) =>
  join(folder, npm(ROOT, 'pack', '--pack-destination', folder).split('\n').at(-1)!);

/** Of a new repository whose one commit is the working tree. */
function gitUrl(folder: string) {
  const repository = join(folder, 'wakeline.git');
  execFileSync('git', ['init', '--quiet', '--bare', repository]);
  const settings = ['user.name=check', 'user.email=check@localhost', 'commit.gpgSign=false'];
  const options = [...settings.flatMap((each) => ['-c', each]), '--git-dir', repository, '--work-tree', ROOT];
  execFileSync('git', [...options, 'add', '--all'], { cwd: ROOT });
  execFileSync('git', [...options, 'commit', '--quiet', '--message', 'Check'], { cwd: ROOT });
  return `git+${pathToFileURL(repository).href}`;
}

async function install(source: string, folder: string, isGlobal: boolean) {
  const prefix = join(folder, 'prefix');
  mkdirSync(prefix);
  if (!isGlobal) writeFileSync(join(prefix, 'package.json'), '{}');
  npm(prefix, 'install', source, ...(isGlobal ? ['--global', '--prefix', prefix] : []));
  const bin = join(prefix, isGlobal ? 'bin' : 'node_modules/.bin', 'wakeline');
  execFileSync(bin, ['--version']);
  loadDependencies(join(realpathSync(bin), '../../..'));
  await tryWakeline(bin, join(folder, 'work'));
}

const CHECKS: Record<string, (folder: string) => Promise<void>> = {
  tarball: (folder) => install(tarball(folder), folder, false),
  'tarball-global': (folder) => install(tarball(folder), folder, true),
  git: (folder) => install(gitUrl(folder), folder, false),
  'git-global': (folder) => install(gitUrl(folder), folder, true),
  packaged: (folder) => checkPackagedApp(ROOT, folder),
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : ['tarball', 'git-global', 'packaged']) {
  if (!(name in CHECKS)) throw new Error(`The checks are: ${Object.keys(CHECKS).join(', ')}.`);
  const folder = mkdtempSync(join(tmpdir(), 'wakeline-install-'));
  const began = performance.now();
  try {
    await CHECKS[name](folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  console.log(`Installation, ${name}: passed in ${Math.round((performance.now() - began) / 1000)} s`);
}
