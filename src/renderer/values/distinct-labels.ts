/** Each type's label, with enough of its id added to tell it from others of the same label. */
export function distinctLabels(labels: readonly [type: string, label: string][]): (type: string) => string {
  const typesByLabel = new Map<string, number>();
  for (const [, label] of labels) typesByLabel.set(label, (typesByLabel.get(label) ?? 0) + 1);
  const labelByType = new Map(labels);

  return (type) => {
    const label = labelByType.get(type) ?? type;
    if ((typesByLabel.get(label) ?? 0) < 2) return label;
    return type.startsWith(label) ? `${label}…${type.slice(-4)}` : `${label} ${type.slice(0, 6)}`;
  };
}
