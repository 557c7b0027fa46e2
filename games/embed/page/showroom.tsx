import { useEffect, useRef, useState, type ReactElement } from 'react';
import { dropCount, finishes, type Finish } from './catalog.ts';
import { createChandelier } from './chandelier.ts';
import { showScene } from './show-scene.ts';

export function Showroom({ finish }: { finish: Finish }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const [chandelier] = useState(createChandelier);
  useEffect(() => void chandelier.metal.color.set(finishes[finish].color), [chandelier, finish]);
  useEffect(() => showScene(box.current!, chandelier, chandelier.move), [chandelier]);

  return (
    <figure className="showroom">
      <div ref={box} className="picture" role="img" aria-label="The chandelier, rippling" />
      <figcaption>The page’s own three.js scene: {dropCount} Meshes on the main thread</figcaption>
    </figure>
  );
}
