import {
  AmbientLight,
  DirectionalLight,
  HemisphereLight,
  PointLight,
  SpotLight,
  type Light as ThreeLight,
  type Scene,
} from 'three';
import { Light } from '../../shared/components/drawing.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import type { WorldPart } from '../stage/world-part.ts';
import { createDefaultLights } from './default-lights.ts';
import { createNodeRecords } from './node-records.ts';

const classes = {
  directional: DirectionalLight,
  ambient: AmbientLight,
  hemisphere: HemisphereLight,
  point: PointLight,
  spot: SpotLight,
};

/** Keeps a three.js light in the scene for each record, or the default ones if there is none. */
export function createLights(frame: Frame, key: string, scene: Scene): WorldPart {
  const records = createNodeRecords(frame, key, Light);
  const defaults = createDefaultLights();
  const lights: ThreeLight[] = [];
  scene.add(defaults);

  function lightFor(record: number): ThreeLight {
    const LightClass = classes[Light.spec.schema.type[records.field(record, 'type')]];
    const known = lights.at(record);
    if (known?.constructor === LightClass) return known;
    if (known) remove(known);
    const light = (lights[record] = new LightClass());
    if (light instanceof SpotLight) light.add(light.target.translateZ(-1));
    scene.add(light);
    return light;
  }

  function configure(light: ThreeLight, record: number): void {
    light.color.setHex(records.field(record, 'color'));
    // three's units are physical: a matte surface gives back 1/π of the light that it gets.
    light.intensity = records.field(record, 'intensity') * Math.PI;
    if (light instanceof HemisphereLight) light.groundColor.setHex(records.field(record, 'groundColor'));
    if (light instanceof PointLight || light instanceof SpotLight) light.distance = records.field(record, 'range');
    if (light instanceof SpotLight) {
      light.angle = records.field(record, 'angle');
      light.penumbra = records.field(record, 'penumbra');
    }
  }

  return {
    get moving() {
      return records.moving;
    },
    update() {
      if (!records.update()) return false;
      while (lights.length > records.count) remove(lights.pop()!);
      for (let record = 0; record < records.count; record++) configure(lightFor(record), record);
      defaults.visible = records.count === 0;
      return true;
    },
    prepare(blend) {
      for (let record = 0; record < lights.length; record++) {
        const light = lights[record];
        // three takes a hemisphere light's position for the way to the sky.
        if (light instanceof HemisphereLight) continue;
        records.place(record, light, blend);
        // From the origin there is no way toward the origin, so it shines straight down.
        if (light instanceof DirectionalLight && light.position.lengthSq() === 0) light.position.y = 1;
      }
    },
    dispose: () => lights.forEach(remove),
  };
}

function remove(light: ThreeLight): void {
  light.removeFromParent();
  light.dispose();
}
