<?xml version="1.0" encoding="UTF-8"?>
<!-- Every message, described once. Run `go generate ./...` after a change.
     Add members only at the end, and never reuse an id or a number: see docs/adding-a-command.md. -->
<schema version="1">
  <!-- A command starts with a user, a time and (in binary) a serial. These fifteen exist in text too. -->
  <command name="PlayerJoin" id="1" who="anyone" audience="everyone" log="event" doc="Enters a map.">
    <member name="Nickname" type="string" rule="label"/>
    <member name="Map" type="string" rule="id"/>
    <optional name="HasPeer">
      <member name="Peer" type="string" rule="label" doc="The address of the client's own file server."/>
    </optional>
    <optional name="HasToken">
      <member name="Token" type="string" rule="secret" doc="A JWT. It is never echoed, relayed or logged."/>
    </optional>
  </command>
  <command name="PlayerLeave" id="2" who="player" audience="everyone" log="event" doc="Leaves the map."/>
  <command name="PlayerMove" id="3" who="player" audience="others" doc="Moves the sender's avatar.">
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
  </command>
  <command name="PlayerJump" id="4" who="player" audience="others" doc="Makes the sender's avatar jump.">
    <optional name="HasPose">
      <member name="Position" type="vector"/>
      <member name="Rotation" type="vector"/>
    </optional>
  </command>
  <command name="MapReady" id="5" who="player" audience="sender" doc="Asks for the scene, and comes back after it."/>
  <command name="AssetCreate" id="6" who="creator" audience="everyone" log="edit" doc="Places an object.">
    <member name="Asset" type="string" rule="id"/>
    <member name="Object" type="string" rule="id"/>
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
    <member name="Scale" type="vector"/>
    <member name="Type" type="string" rule="id"/>
    <member name="MeshCollider" type="bool"/>
    <member name="Rigidbody" type="bool"/>
  </command>
  <command name="AssetSelect" id="7" who="creator" audience="everyone" log="event" doc="Takes an object's lock.">
    <member name="Object" type="string" rule="id"/>
  </command>
  <command name="AssetDeselect" id="8" who="holder" audience="everyone" log="event" doc="Releases an object's lock.">
    <member name="Object" type="string" rule="id"/>
  </command>
  <command name="AssetMove" id="9" who="holder" audience="others" log="edit" doc="Moves, turns or scales an object.">
    <member name="Object" type="string" rule="id"/>
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
    <member name="Scale" type="vector"/>
  </command>
  <command name="AssetDelete" id="10" who="holder" audience="everyone" log="edit" doc="Deletes an object, and with it the lock.">
    <member name="Object" type="string" rule="id"/>
  </command>
  <command name="MapInit" id="11" who="creator" audience="everyone" log="edit" doc="Clears the map."/>
  <command name="ManagerEdit" id="12" who="admin" audience="everyone" log="edit" doc="Adds or removes a creator.">
    <member name="Target" type="string" rule="user"/>
    <member name="Action" type="string" values="Add Delete"/>
  </command>
  <command name="Ping" id="13" who="server" audience="sender" doc="Keeps a quiet client's NAT mapping open."/>
  <command name="Undo" id="14" who="creator" audience="sender" log="edit" doc="Takes back the sender's last step."/>
  <command name="Redo" id="15" who="creator" audience="sender" log="edit" doc="Repeats the step that the sender last took back."/>

  <!-- A packet exists in the binary protocol alone. These open a datagram. -->
  <packet name="Connect" id="100" doc="Asks for a connection. A PlayerJoin frame follows it.">
    <member name="Version" type="u16"/>
    <member name="Client" type="fixed64" doc="Random, not zero, secret, and kept across reconnects."/>
    <member name="Attempt" type="u32" doc="Starts at 1 and grows with each reconnect."/>
    <member name="Cookie" type="fixed64" doc="Zero, or the one from the Challenge."/>
    <member name="Origin" type="i64" doc="Zero, or the one from the Welcome that Since belongs to."/>
    <member name="Since" type="u64" doc="The client's cursor: it has the scene up to this log position."/>
  </packet>
  <packet name="Challenge" id="101" doc="Asks an address to show that it receives.">
    <member name="Echo" type="fixed64" doc="The Client of a Connect, or the Connection of a Data."/>
    <member name="Cookie" type="fixed64"/>
  </packet>
  <packet name="Accept" id="102" doc="Opens the connection.">
    <member name="Client" type="fixed64"/>
    <member name="Attempt" type="u32"/>
    <member name="Connection" type="fixed64"/>
    <member name="Tag" type="fixed32" doc="Marks the Moves datagrams of this map."/>
  </packet>
  <packet name="Migrate" id="103" doc="Moves a connection to the address that sends this.">
    <member name="Connection" type="fixed64"/>
    <member name="Cookie" type="fixed64"/>
  </packet>
  <packet name="Close" id="104" doc="Refuses or ends a connection.">
    <member name="Echo" type="fixed64" doc="The Client of a Connect, or the Connection."/>
    <member name="Retry" type="bool" doc="Whether the client should connect again."/>
    <member name="Reason" type="string"/>
  </packet>
  <packet name="Data" id="105" doc="Acknowledges segments, and carries the frames that follow it.">
    <member name="Connection" type="fixed64"/>
    <member name="Ack" type="u32" doc="Every segment up to this one has arrived."/>
    <member name="Mask" type="u64" doc="Bit i: segment Ack+1+i has arrived."/>
    <member name="Segment" type="u32" doc="Counts from 1. Zero: the frames are moves, and are not sent again."/>
  </packet>
  <packet name="Moves" id="106" doc="Carries Pose and AssetMove frames, the same bytes for all players of a map.">
    <member name="Tag" type="fixed32"/>
    <member name="Tick" type="u32" doc="Grows with each batch."/>
  </packet>

  <!-- These travel inside a connection. -->
  <packet name="Pose" id="110" doc="A short PlayerMove.">
    <member name="Slot" type="u16" doc="The avatar's slot. The server ignores a client's value."/>
    <member name="Stamp" type="u16" doc="The low 16 bits of the sender's time."/>
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
  </packet>
  <packet name="Welcome" id="111" doc="Answers the join. An Avatar follows for each other player.">
    <member name="Slot" type="u16" doc="The client's own slot."/>
    <member name="Origin" type="i64" doc="Identifies the map's log."/>
  </packet>
  <packet name="Avatar" id="112" doc="Names a player who is on the map, or has just joined.">
    <member name="Slot" type="u16"/>
    <member name="User" type="string"/>
    <member name="Nickname" type="string"/>
    <optional name="HasPose">
      <member name="Position" type="vector"/>
      <member name="Rotation" type="vector"/>
    </optional>
  </packet>
  <packet name="Rights" id="113" doc="Says what the client may do, after the Welcome and on each change.">
    <member name="Creator" type="bool"/>
    <member name="Admin" type="bool"/>
  </packet>
  <packet name="Refusal" id="114" doc="Says why a command changed nothing.">
    <member name="Serial" type="u64"/>
    <member name="Command" type="u16" doc="The id of the refused frame."/>
    <member name="Code" type="string" doc="A fixed word for programs."/>
    <member name="Reason" type="string" doc="A sentence for people."/>
  </packet>
  <packet name="Done" id="115" doc="Every command up to this serial is durable or refused.">
    <member name="Serial" type="u64"/>
  </packet>
</schema>
