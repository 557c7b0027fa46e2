import { GLBufferAttribute, type BufferAttribute } from 'three';
import type { Sections } from '../arranging/reordered-sections.ts';
import type { Instancing } from './instancing.ts';

/** What each slot has in a section: so many floats, or so many bytes that stand for 0 to 1. */
export interface Layout {
  type: 'float' | 'byte';
  width: number;
}

/**
 * One section on the GPU. three's own attributes keep their array and cannot change length, while a view of a frame
 * dies with the frame, so the buffer is ours and three only binds it.
 */
export interface InstanceBuffer {
  readonly attribute: BufferAttribute;
  /** The version of the section that it holds. */
  readonly version: number;
  /** Uploads the section, unless it holds that version. */
  hold(frame: Sections, key: string): void;
  dispose(): void;
}

export function createInstanceBuffer(instancing: Instancing, { type, width }: Layout): InstanceBuffer {
  const { gl } = instancing;
  const buffer = gl.createBuffer();
  // The count is endless because three keeps the first that it sees as a limit. The geometry has the true one.
  const attribute =
    type === 'float'
      ? new GLBufferAttribute(buffer, gl.FLOAT, width, 4, Infinity)
      : new GLBufferAttribute(buffer, gl.UNSIGNED_BYTE, width, 1, Infinity, true);
  // An attribute that starts further into this one asks for its array, to learn the type.
  const array = type === 'float' ? new Float32Array() : new Uint8Array();
  Object.assign(attribute, { isInstancedBufferAttribute: true, meshPerAttribute: 1, array });
  let version = 0;
  let room = 0;

  return {
    attribute: attribute as unknown as BufferAttribute,
    get version() {
      return version;
    },
    hold(frame, key) {
      if (frame.version(key) === version) return;
      version = frame.version(key);
      const bytes = frame.view(key, Uint8Array);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      if (bytes.length > room || bytes.length < room / 8) {
        // New storage for the same buffer, so there is no old one to free. Half as much again leaves room to grow.
        room = Math.ceil(bytes.length * 1.5);
        gl.bufferData(gl.ARRAY_BUFFER, room, gl.DYNAMIC_DRAW);
      }
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, bytes);
      instancing.uploadedBytes += bytes.length;
    },
    dispose: () => gl.deleteBuffer(buffer),
  };
}
