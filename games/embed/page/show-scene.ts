import { WebGLRenderer, type PerspectiveCamera, type Scene } from 'three';

export interface Animated {
  scene: Scene;
  camera: PerspectiveCamera;
}

/** Fills a box with a three.js scene, which this thread moves and draws in every frame. It returns its clean-up. */
export function showScene(box: HTMLElement, { scene, camera }: Animated, move: (delta: number) => void): () => void {
  const renderer = new WebGLRenderer({ alpha: true, antialias: true });
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  box.append(renderer.domElement);

  const resizes = new ResizeObserver(([{ contentRect }]) => {
    renderer.setSize(contentRect.width, contentRect.height, false);
    camera.aspect = contentRect.width / contentRect.height;
    camera.updateProjectionMatrix();
    // A resized canvas is blank, and this frame's drawing is already past.
    renderer.render(scene, camera);
  });
  resizes.observe(box);

  let last: number | undefined;
  renderer.setAnimationLoop((now) => {
    move(Math.min((now - (last ?? now - 16)) / 1000, 0.1));
    last = now;
    renderer.render(scene, camera);
  });

  return () => {
    resizes.disconnect();
    renderer.dispose();
    renderer.forceContextLoss();
    renderer.domElement.remove();
  };
}
