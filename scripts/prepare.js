// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh
// clone, as do `npm pack` and an install from a git URL. It runs before anything is installed, and leaves stdout to the
// program that follows it.
import { execSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  unlinkSync,
} from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const SOURCES = [
  'src',
  'scripts/reply-schemas.ts',
  'scripts/startup-chunks.ts',
  'electron.vite.config.ts',
  'package.json',
  'package-lock.json',
];
const OUTPUTS = ['out/main/cli.js', 'out/preload/index.cjs', 'out/renderer/index.html'];

/** @param {string} lockfile */
function packagesIn(lockfile) {
  const path = join(root, lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** By content, since a checkout touches the lockfile without changing it. */
function isInstalled() {
  // npm writes this last, as its record of what it installed.
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(([path, wanted]) => {
    if (path in installed) return installed[path].version === wanted.version;
    return path === '' || wanted.optional || wanted.devOptional;
  });
}

/**
 * A folder's own time counts, since that is the only trace of a deleted file.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats?.mtimeMs ?? -Infinity, ...inside);
}

function isBuilt() {
  const changed = Math.max(...SOURCES.map((path) => lastChange(join(root, path))));
  return OUTPUTS.every((path) => lastChange(join(root, path)) >= changed);
}

/**
 * @param {string} purpose
 * @param {string} command
 */
function run(purpose, command) {
  console.error(`${purpose}…`);
  // Through a shell, because npm is a batch file on Windows.
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  console.error(`"${command}" failed.`);
  process.exit(1);
}

/**
 * `npm install --global GIT-URL` prepares a temporary clone with a second npm, which inherits `--global` and so puts a
 * link to the clone where the first is about to unpack. Nothing else is being unpacked there yet only because a package
 * with `bundleDependencies` goes first, which is why package.json names one.
 */
function removeStrayLink() {
  const link = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'wakeline');
  if (!existsSync(link) || realpathSync(link) !== realpathSync(root)) return;
  unlinkSync(link);
  mkdirSync(link);
}

if (process.env.npm_config_global && process.env._PACOTE_NO_PREPARE_) removeStrayLink();
if (!isInstalled())
  run(
    'Installing',
    'npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error',
  );
if (!isBuilt()) run('Building', 'npm run --global=false --silent build -- --logLevel warn');
