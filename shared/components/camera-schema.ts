/** The fields of `Camera`, apart from it so that main can read them with no code to define a component. */
export const cameraSchema = {
  projection: ['perspective', 'orthographic'],
  fov: 'f32',
  size: 'f32',
  near: 'f32',
  far: 'f32',
  minAspect: 'f32',
  priority: 'i32',
} as const;
