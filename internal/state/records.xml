<?xml version="1.0" encoding="UTF-8"?>
<!-- Stored format 2: records and snapshots. Add members only at the end, and frames under new ids. An older release skips
     both, so raise Revision (see format.go) in whatever it would misread without them. -->
<schema version="2" uses="../../protocol/schema.xml">
  <packet name="storedEvent" id="1" doc="is an Event. A PlayerJoin's Seat follows.">
    <member name="Command" type="command"/>
    <member name="Client" type="fixed64"/>
    <member name="Serial" type="u64"/>
    <member name="Audience" type="u8"/>
    <member name="Text" type="string" doc="The command as it was typed, if encoding it gives another text."/>
    <member name="Part" type="u32"/>
    <member name="Parts" type="u32"/>
    <member name="Silent" type="bool"/>
    <member name="Cause" type="u8"/>
    <member name="Causer" type="string"/>
    <member name="Changes" type="list&lt;protocol.Change&gt;"/>
    <member name="More" type="bool"/>
    <member name="Claim" type="bool"/>
    <member name="Branch" type="fixed64"/>
    <member name="Revision" type="u32" doc="The oldest revision of the format that reads it right."/>
    <member name="Skippable" type="bool" doc="A release that cannot read it may pass over it."/>
    <member name="Absent" type="bool"/>
    <member name="Held" type="list&lt;string&gt;"/>
  </packet>
  <packet name="Seat" id="2" doc="is how a player is connected: all that a restarted server needs to carry on.">
    <member name="Client" type="fixed64"/>
    <member name="Node" type="string"/>
    <member name="Remote" type="string"/>
    <member name="Protocol" type="string" doc="A label for people."/>
    <member name="Place" type="string" doc="What no two players of one node can share, or empty."/>
    <member name="Roams" type="bool" doc="The client reconnects by itself, perhaps through another node."/>
    <member name="Notes" type="string" doc="Whatever its peer wants to find again."/>
    <member name="Role" type="string" doc="The role that its token claims."/>
    <member name="ForMap" type="bool" doc="Its token names this map."/>
  </packet>

  <struct name="storedStamp" doc="is a scene.Stamp.">
    <member name="User" type="string"/>
    <member name="Time" type="i64"/>
    <member name="Seq" type="u64"/>
    <member name="At" type="i64"/>
  </struct>
  <struct name="storedTransform" doc="is a scene.Transform.">
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
    <member name="Scale" type="vector"/>
  </struct>
  <struct name="branch" doc="is the stretch of a log that one owner wrote.">
    <member name="Name" type="fixed64"/>
    <member name="After" type="u64" doc="The position at which the one before it ends."/>
  </struct>

  <packet name="storedHead" id="10" doc="opens a snapshot. The other frames may come in any order.">
    <member name="Revision" type="u32"/>
    <member name="Seq" type="u64"/>
    <member name="At" type="i64"/>
    <member name="MadeHere" type="bool"/>
    <member name="Imported" type="bool"/>
    <member name="Cleared" type="storedStamp"/>
    <member name="Branches" type="list&lt;branch&gt;"/>
  </packet>
  <packet name="storedObject" id="11" doc="is a scene.Object. They come in the order of change.">
    <member name="Object" type="string"/>
    <member name="Model" type="protocol.Model"/>
    <member name="Transform" type="storedTransform"/>
    <member name="Created" type="storedStamp"/>
    <member name="Moved" type="storedStamp"/>
    <optional name="Displaced">
      <member name="Placed" type="storedTransform"/>
    </optional>
    <member name="Parent" type="string"/>
    <member name="Properties" type="list&lt;protocol.Property&gt;"/>
    <member name="Edited" type="storedStamp"/>
    <member name="Removed" type="storedStamp"/>
    <member name="Deleted" type="bool"/>
  </packet>
  <packet name="storedPlayer" id="12" doc="is a Player. Its Seat follows at once.">
    <member name="Join" type="command"/>
    <member name="Text" type="string"/>
    <member name="Seq" type="u64"/>
  </packet>
  <packet name="storedLock" id="13" doc="is a lock.Lock.">
    <member name="Object" type="string"/>
    <member name="User" type="string"/>
    <member name="Touched" type="i64"/>
  </packet>
  <packet name="LastRequest" id="14" doc="is how far one client's requests have been logged.">
    <member name="Client" type="fixed64"/>
    <member name="Serial" type="u64"/>
    <member name="At" type="i64"/>
    <member name="MovesFollow" type="bool"/>
    <member name="Gaps" type="list&lt;u64&gt;" doc="Pairs of logged serials, between which any request was refused."/>
    <member name="Seq" type="u64" doc="The position of one in the server's name, which is the answer to its repeat."/>
  </packet>
  <packet name="storedSteps" id="15" doc="is an undo.Saved. A storedStep follows for each of its steps.">
    <member name="User" type="string"/>
    <member name="UsedAt" type="i64"/>
    <member name="Open" type="bool"/>
    <member name="Gesture" type="bool"/>
    <member name="Label" type="string"/>
    <member name="Moving" type="string"/>
  </packet>
  <packet name="storedStep" id="16" doc="is an undo.Packed, or a piece of one.">
    <member name="Packed" type="bytes"/>
    <member name="Redo" type="bool"/>
    <member name="Continues" type="bool" doc="It belongs to the piece before it."/>
  </packet>
  <packet name="storedDrag" id="17" doc="is the newest frame of an open drag.">
    <member name="Frame" type="command"/>
  </packet>
  <packet name="endedDrag" id="18" doc="is a user's last drag that has ended.">
    <member name="User" type="string"/>
    <member name="Number" type="u32"/>
    <member name="At" type="i64"/>
  </packet>
  <packet name="Absence" id="30" doc="is a player who fell silent, and whose client may come back.">
    <member name="User" type="string"/>
    <member name="Client" type="fixed64"/>
    <member name="Seq" type="u64" doc="The position of its leave."/>
    <member name="At" type="i64"/>
    <member name="Held" type="list&lt;string&gt;" doc="The objects that it had locked, sorted."/>
  </packet>
  <packet name="storedEnd" id="19" doc="closes a snapshot, so that a truncated one is noticed."/>
  <packet name="storedAccess" id="21" doc="is an Access that is Managed. Its roles and bans have frames of their own.">
    <member name="Private" type="bool"/>
    <member name="Deleted" type="bool"/>
  </packet>
  <packet name="storedRole" id="22" doc="is a role that a user was given.">
    <member name="User" type="string"/>
    <member name="Role" type="protocol.Role"/>
  </packet>
  <packet name="Ban" id="23" doc="keeps a user out.">
    <member name="User" type="string"/>
    <member name="Until" type="i64" doc="Unix milliseconds, or zero for no end."/>
    <member name="Reason" type="string"/>
  </packet>

  <packet name="sentEvent" id="20" doc="is what a store.Record adds to a stored event, which follows.">
    <member name="Seq" type="u64"/>
    <member name="At" type="i64"/>
  </packet>
</schema>
