import { BoxGeometry } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { character } from '../../../e2e/support/models/character.ts';
import { courtyard, sheared, town } from '../../../e2e/support/models/levels.ts';
import { gpuInstancing, modes, morph } from '../../../e2e/support/models/samples.ts';
import { writeModels } from '../../../e2e/support/models/write-models.ts';
import { createDeferredNodes } from './deferred-nodes.ts';

/** Names that clash with each other and with a mesh's, and still nodes before, after and under one that moves. */
function mixed(b) {
  const [one, two] = [0, 1].map((green) => b.primitive(new BoxGeometry(), b.material([1, green, 0, 1])));
  const mesh = b.document.createMesh('Box').addPrimitive(one).addPrimitive(two).setExtras({ kind: 'wall', hp: 1 });
  const box = (x) => b.node().setName('Box').setMesh(mesh).setTranslation([x, 0, 0]).setExtras({ hp: x });
  const [before, mover, after] = [box(1), box(2).addChild(box(3).addChild(box(4))), box(5)];
  b.node().setName('Group').setScale([2, 1, 1]).addChild(before).addChild(mover).addChild(after);
  b.clip('Move', [mover, 'translation', [0, 1], [0, 0, 0, 0, 1, 0]]);
}

function twoScenes(b) {
  town(b, 3, 1);
  b.document.createScene().addChild(b.scene.listChildren()[0]);
}

function pivoted(b) {
  mixed(b);
  b.scene.listChildren()[0].setExtras({ pivot: [1, 2, 3] });
}

const samples = { mixed, twoScenes, pivoted, courtyard, sheared, character, gpuInstancing, modes, morph };
const files = await writeModels({
  ...Object.fromEntries(Object.entries(samples).map(([name, fill]) => [`${name}.glb`, [fill]])),
  'town.glb': [(b) => town(b, 300, 3)],
});

const parse = (loader, name) => loader.parseAsync(new Uint8Array(files.get(name)).buffer, '');

function describeTree(node, associations) {
  return {
    kind: [node.constructor.name, node.name, node.parent?.name],
    userData: node.userData,
    source: associations.get(node),
    matrix: node.matrixWorld.elements,
    shape: [node.geometry?.attributes.position.array, node.material?.color.getHex(), node.morphTargetInfluences],
    children: node.children.map((child) => describeTree(child, associations)),
  };
}

test.each([...files.keys()])("%s has the tree that three's loader gives it", async (name) => {
  const deferred = createDeferredNodes();
  const file = deferred.complete(await parse(new GLTFLoader().register(deferred.plugin), name));
  const describeScenes = ({ scenes, parser }) => scenes.map((scene) => describeTree(scene, parser.associations));
  expect(describeScenes(file)).toEqual(describeScenes(await parse(new GLTFLoader(), name)));
});

test('a level has its meshes at once, and its still nodes only when its scene is read', async () => {
  const deferred = createDeferredNodes();
  const loaded = await parse(new GLTFLoader().register(deferred.plugin), 'town.glb');
  const file = deferred.complete(loaded);
  const countNodes = ({ scene }) => scene.getObjectsByProperty('isObject3D', true).length - 1;
  expect([deferred.meshes.size, countNodes(loaded)]).toEqual([3, 3]);
  expect([countNodes(file), countNodes(file)]).toEqual([300, 300]);
});
