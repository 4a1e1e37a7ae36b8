import type { ReactNode } from 'react';
import type { Perspective } from '../dataset/selection';

const CHOICES = [
  { title: 'By event', activity: undefined },
  { title: 'By contract', activity: 'address' },
];

interface Props {
  perspective: Perspective;
  onChange: (perspective: Perspective) => void;
}

/** The two usual activities of a chain, a click apart. */
export function ActivitySwitch({ perspective, onChange }: Props): ReactNode {
  return (
    <div role="group" className="activity-switch" aria-label="What the steps are">
      {CHOICES.map(({ title, activity }) => (
        <button
          key={title}
          aria-pressed={perspective.activity === activity}
          onClick={() => onChange({ ...perspective, activity })}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
