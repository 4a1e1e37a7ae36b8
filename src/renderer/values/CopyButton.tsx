import { Check, Copy, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { IconButton } from '../ui/IconButton';

const FEEDBACK_MS = 1200;
const COPIED = { icon: Check, label: 'Copied' };
const REFUSED = { icon: X, label: 'The clipboard refused the text' };

export function CopyButton({ text, what }: { text: string; what: string }): ReactNode {
  const [feedback, setFeedback] = useState<typeof COPIED>();

  useEffect(() => {
    if (!feedback) return undefined;
    const timer = setTimeout(setFeedback, FEEDBACK_MS, undefined);
    return () => clearTimeout(timer);
  }, [feedback]);

  function copy(): void {
    navigator.clipboard.writeText(text).then(
      () => setFeedback(COPIED),
      () => setFeedback(REFUSED),
    );
  }

  return <IconButton icon={Copy} label={`Copy ${what}`} {...feedback} onClick={copy} />;
}
