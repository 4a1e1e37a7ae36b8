import type { SVGProps, SyntheticEvent } from 'react';

/** Makes an SVG group a button. */
export function pressable(label: string, pressed: boolean, onPress: () => void): SVGProps<SVGGElement> {
  function press(event: SyntheticEvent): void {
    // The canvas takes a click as the end of any selection.
    event.stopPropagation();
    onPress();
  }
  return {
    role: 'button',
    tabIndex: 0,
    'aria-label': label,
    'aria-pressed': pressed,
    onClick: press,
    onKeyDown: (event) => (event.key === 'Enter' || event.key === ' ') && press(event),
  };
}
