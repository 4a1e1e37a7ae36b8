import type { AriaAttributes, DOMAttributes, SyntheticEvent } from 'react';

/** Makes an SVG element a button. */
export function pressable(
  label: string,
  pressed: boolean | undefined,
  onPress: () => void,
): AriaAttributes & DOMAttributes<SVGElement> & { role: 'button'; tabIndex: 0 } {
  function press(event: SyntheticEvent): void {
    // The canvas takes a click as the end of any selection.
    event.stopPropagation();
    // The details take the focus, and the same key would go on to press their close button.
    event.preventDefault();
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
