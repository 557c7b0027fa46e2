/** The slider as three.js's manual would have it: on the page's own thread, moved by the time since the last frame. */
import { BoxGeometry, Mesh, MeshBasicMaterial, OrthographicCamera, Scene, WebGLRenderer } from 'three';
import { slider } from '../workload.ts';

export function startSlider(container: Element): void {
  const { width, height, size, startX, speed, key } = slider;
  const renderer = new WebGLRenderer();
  renderer.setSize(width, height);
  container.append(renderer.domElement);
  const camera = new OrthographicCamera(0, width, height / 2, -height / 2);
  camera.position.z = 10;
  const square = new Mesh(new BoxGeometry(size, size, 1), new MeshBasicMaterial({ color: 0xffffff }));
  const scene = new Scene().add(square);

  let held = false;
  let last = 0;
  addEventListener('keydown', ({ code }) => (held ||= code === key));
  addEventListener('keyup', ({ code }) => (held &&= code !== key));
  renderer.setAnimationLoop((now) => {
    square.position.x = held ? square.position.x + (speed * (now - last)) / 1000 : startX;
    last = now;
    renderer.render(scene, camera);
  });
}
