import type { Command } from 'commander';

export function addAnnotationCommands(_program: Command): void {}
