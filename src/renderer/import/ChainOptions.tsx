import type { ReactNode } from 'react';
import type { ImportOptions } from './use-import-job';

export function readChainOptions(form: FormData): Omit<ImportOptions, 'dataset'> {
  const text = (name: string) => (form.get(name) as string | null)?.trim() ?? '';
  const [from, to] = text('covers').split('..').map(Number);
  return {
    ...(text('chainId') && { chainId: Number(text('chainId')) || text('chainId') }),
    ...(text('covers') && { covers: [from, to] }),
    ...(text('address') && { address: text('address') }),
    skipBadRows: form.has('skipBadRows'),
  };
}

export function ChainOptions({ kind }: { kind: 'evm' | 'starknet' }): ReactNode {
  return (
    // A browser cannot point at an invalid field while it is folded away.
    <details onInvalid={({ currentTarget }) => (currentTarget.open = true)}>
      <summary>Options</summary>
      <div className="form-grid">
        <label className="labelled">
          Chain id
          <input
            name="chainId"
            type={kind === 'evm' ? 'number' : 'text'}
            min={1}
            placeholder="From the files"
          />
        </label>
        {kind === 'evm' && (
          <>
            <label className="labelled">
              Blocks whose logs are complete
              <input
                name="covers"
                pattern="\s*\d+\.\.\d+\s*"
                placeholder="FROM..TO"
                title="Such as 100..200"
              />
            </label>
            <label className="labelled wide">
              Contract address, where the files leave it out
              <input
                name="address"
                pattern="\s*0[xX][\da-fA-F]{40}\s*"
                placeholder="0x…"
                title="0x and 40 hex digits"
              />
            </label>
          </>
        )}
        <label className="row wide">
          <input name="skipBadRows" type="checkbox" /> Skip bad rows instead of refusing the import
        </label>
      </div>
    </details>
  );
}
