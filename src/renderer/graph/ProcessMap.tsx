import type { UseQueryResult } from '@tanstack/react-query';
import { useRef, type ReactNode, type RefObject } from 'react';
import { NoEvents } from '../dataset/NoEvents';
import type { Selection } from '../dataset/selection';
import { plural } from '../format';
import { Answer } from '../ui/Answer';
import { GraphCanvas } from './GraphCanvas';
import type { ShapesProps } from './Shapes';
import { useDrawing } from './use-drawing';
import type { MapReply } from './use-map';

interface Props extends Omit<ShapesProps, 'map' | 'drawing'> {
  selection: Selection;
  reply: UseQueryResult<MapReply>;
}

export function ProcessMap({ selection, reply, ...shapes }: Props): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  return (
    <div ref={area} className="map-area">
      <Answer query={reply}>
        {(map) =>
          map.nodes.length > 0 ? (
            <LaidOut {...shapes} map={map} area={area} />
          ) : (
            <NoEvents {...selection} partial={map.partial} />
          )
        }
      </Answer>
    </div>
  );
}

function LaidOut({
  area,
  ...shapes
}: Omit<ShapesProps, 'drawing'> & { area: RefObject<HTMLElement | null> }): ReactNode {
  const drawing = useDrawing(shapes.map, () => ({
    width: area.current?.clientWidth ?? innerWidth,
    height: area.current?.clientHeight ?? innerHeight,
  }));
  return (
    <>
      <Answer query={drawing}>{(placed) => <GraphCanvas {...shapes} drawing={placed} />}</Answer>
      {drawing.isPlaceholderData && (
        <p className="crop-hint laying-out" role="status">
          <span className="spinner" /> Laying out {plural(shapes.map.nodes.length, 'activity')}…
        </p>
      )}
    </>
  );
}
