import type { ReactNode } from 'react';
import type { ChoicesProps } from './log-choices';

export function PreviewTable({
  preview: { columns, rows },
  choices,
}: Omit<ChoicesProps, 'onChange'>): ReactNode {
  const roleOf = (column: string) =>
    [
      column === choices.case && 'Case',
      choices.activity?.includes(column) && 'Activity',
      column === choices.time && 'Time',
      column === choices.start && 'Start',
    ]
      .filter(Boolean)
      .join(', ');
  // Mapped columns come first, where they are seen without scrolling.
  const shown = columns
    .map((name, index) => ({ name, index, role: roleOf(name) }))
    .toSorted((a, b) => Number(!a.role) - Number(!b.role));

  return (
    <div className="card preview" role="region" aria-label="First rows" tabIndex={0}>
      <table className="table sticky">
        <thead>
          <tr>
            {shown.map(({ name, index, role }) => (
              <th key={index}>
                {name} {role && <span className="badge role">{role}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, line) => (
            <tr key={line}>
              {shown.map(({ index, role }) => (
                <td key={index} className={role ? undefined : 'muted'} title={row[index]}>
                  {row[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
