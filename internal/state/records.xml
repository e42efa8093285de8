<?xml version="1.0" encoding="UTF-8"?>
<!-- The stored forms of events and snapshots. A change here is a new format version: see format.go. -->
<schema version="1">
  <packet name="eventNotes" id="1" doc="is what an event's text does not say.">
    <member name="Audience" type="u8"/>
    <member name="Silent" type="bool"/>
    <member name="Claim" type="bool"/>
    <member name="Client" type="u64"/>
    <member name="Serial" type="u64"/>
    <optional name="Grouped">
      <member name="Part" type="u32"/>
      <member name="Parts" type="u32"/>
    </optional>
    <optional name="Caused">
      <member name="Cause" type="u8"/>
      <member name="Causer" type="string"/>
    </optional>
  </packet>
  <packet name="Seat" id="2" doc="is how a player is connected: all that a restarted server needs to carry on.">
    <member name="Client" type="u64"/>
    <member name="Node" type="string"/>
    <member name="Remote" type="string"/>
    <member name="Local" type="string"/>
    <member name="Binary" type="bool"/>
    <member name="WebSocket" type="bool"/>
    <member name="NewShape" type="bool" doc="It joined with a third argument."/>
    <member name="Commas" type="bool" doc="It writes decimal commas."/>
    <member name="Progress" type="u8" doc="How far a text client has come with loading the map."/>
    <member name="Heard" type="u64" doc="It has been sent the log up to here: in a cluster with all its node's text clients, and otherwise as its replay began."/>
    <member name="Peer" type="string"/>
  </packet>

  <packet name="storedHead" id="10" doc="opens a snapshot. The stamp of the last MapInit follows.">
    <member name="Seq" type="u64"/>
    <member name="At" type="i64"/>
    <member name="Origin" type="i64"/>
    <member name="MadeHere" type="bool"/>
    <member name="Imported" type="bool"/>
  </packet>
  <packet name="storedStamp" id="11" doc="is a scene.Stamp.">
    <member name="User" type="string"/>
    <member name="Time" type="i64"/>
    <member name="Seq" type="u64"/>
    <member name="At" type="i64"/>
  </packet>
  <packet name="storedObject" id="12" doc="is a scene.Object. The stamps that it has follow, in this order.">
    <member name="Object" type="string"/>
    <member name="Asset" type="string"/>
    <member name="Type" type="string"/>
    <member name="MeshCollider" type="bool"/>
    <member name="Rigidbody" type="bool"/>
    <member name="Deleted" type="bool"/>
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
    <member name="Scale" type="vector"/>
    <optional name="Displaced">
      <member name="PlacedPosition" type="vector"/>
      <member name="PlacedRotation" type="vector"/>
      <member name="PlacedScale" type="vector"/>
    </optional>
    <member name="HasCreated" type="bool"/>
    <member name="HasMoved" type="bool"/>
    <member name="HasRemoved" type="bool"/>
  </packet>
  <packet name="storedPlayer" id="13" doc="is a Player. Its Seat follows.">
    <member name="Join" type="string"/>
    <member name="Seq" type="u64"/>
  </packet>
  <packet name="storedLock" id="14" doc="is a lock.Lock.">
    <member name="Object" type="string"/>
    <member name="User" type="string"/>
    <member name="Touched" type="i64"/>
  </packet>
  <packet name="storedCursor" id="15" doc="is a client's last logged serial.">
    <member name="Client" type="u64"/>
    <member name="Serial" type="u64"/>
    <member name="At" type="i64"/>
    <member name="Dragging" type="bool"/>
    <member name="Gaps" type="list&lt;u64&gt;"/>
  </packet>
  <packet name="storedTrail" id="16" doc="is a user's undo history. Its steps follow.">
    <member name="User" type="string"/>
    <member name="At" type="i64"/>
    <member name="Dragging" type="bool"/>
    <member name="Undos" type="u16"/>
    <member name="Redos" type="u16"/>
  </packet>
  <packet name="storedStep" id="17" doc="is a Step. The object before, if known, and the object after follow.">
    <member name="HasBefore" type="bool"/>
  </packet>
  <packet name="storedEnd" id="18" doc="closes a snapshot, so that a truncated one is noticed.">
    <member name="Objects" type="u32"/>
  </packet>
</schema>
