using static Hitmask.Native;

namespace Hitmask
{
    public sealed unsafe partial class World
    {
        /// <summary>Saves the sprites, the textures and the history of events, in memory.</summary>
        public SnapshotId TakeSnapshot()
        {
            ulong snapshot;
            using (var call = Enter())
            {
                Check(hm_snapshot_take(call.Context, &snapshot));
                callbacks.Hold(snapshot);
            }
            return new SnapshotId(snapshot);
        }

        /// <summary>
        /// Goes back to a snapshot, which stays. The ids of sprites and textures made since are errors.
        /// </summary>
        public void Restore(SnapshotId snapshot)
        {
            using (var call = Enter())
            {
                Check(hm_snapshot_restore(call.Context, snapshot.Value));
                callbacks.Restore(snapshot);
            }
        }

        /// <summary>Frees a snapshot.</summary>
        public void Remove(SnapshotId snapshot)
        {
            using (var call = Enter())
            {
                Check(hm_snapshot_remove(call.Context, snapshot.Value));
                callbacks.Release(snapshot.Value);
            }
        }

        /// <summary>A number that no other sprite ever has, even under <see cref="WorldOptions.ReplayIds"/>.</summary>
        public ulong GetSerial(SpriteId sprite)
        {
            ulong serial;
            using (var call = Enter()) Check(hm_sprite_get_serial(call.Context, sprite.Value, &serial));
            return serial;
        }

        /// <summary>A number that no other texture ever has, even under <see cref="WorldOptions.ReplayIds"/>.</summary>
        public ulong GetSerial(TextureId texture)
        {
            ulong serial;
            using (var call = Enter()) Check(hm_texture_get_serial(call.Context, texture.Value, &serial));
            return serial;
        }
    }
}
