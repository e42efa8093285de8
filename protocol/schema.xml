<?xml version="1.0" encoding="UTF-8"?>
<!-- Every message, described once. Run `go generate ./...` after a change.
     Add members only at the end, and never reuse an id or a number: see docs/adding-a-command.md. -->
<schema version="2">
  <!-- A command starts with a user, a time and (in binary) a serial. These fifteen exist in text too. -->
  <command name="PlayerJoin" id="1" who="anyone" audience="everyone" log="event" doc="Enters a map.">
    <member name="Nickname" type="string" rule="label"/>
    <member name="Map" type="string" rule="id"/>
    <optional name="HasPeer">
      <member name="Peer" type="string" rule="label" doc="The address of the client's own file server."/>
    </optional>
    <optional name="HasToken">
      <member name="Token" type="string" rule="secret" max="16384" doc="A JWT. It is never echoed, relayed or logged."/>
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

  <!-- Editing. docs/editing.md says what these mean. -->
  <const name="MaxChanges" value="20000" doc="The most changes in a batch that a client sends."/>
  <const name="MaxBatchBytes" value="4194304" doc="The most bytes in a batch that a client sends, counting 56 for each change beside its text."/>
  <const name="MaxSelection" value="20000" doc="The most objects in a selection."/>
  <const name="MaxDepth" value="64" doc="The most objects from a root down to a leaf."/>
  <const name="MaxPropertyBytes" value="65536" doc="The most bytes in the keys and values of one object."/>
  <const name="MaxPropertyKeys" value="1024" doc="The most properties of one object."/>
  <const name="MaxPropertyChanges" value="2048" doc="The most keys that one change sets or removes."/>
  <const name="MaxStateBytes" value="4096" doc="The most bytes in the keys and values of a player's state."/>
  <const name="MaxStateKeys" value="64" doc="The most keys in a player's state."/>
  <const name="MaxMessageBytes" value="16384" doc="The most bytes in the body of a PlayerMessage."/>
  <const name="MaxUnreliableBytes" value="900" doc="The most bytes in the topic and body of an unreliable PlayerMessage."/>
  <const name="MaxReceivers" value="256" doc="The most users that a PlayerMessage names."/>

  <struct name="Model" doc="What an object is. It is empty if only the map server's saved map says.">
    <member name="Asset" type="string" rule="label"/>
    <member name="Type" type="string" rule="label"/>
    <member name="MeshCollider" type="bool"/>
    <member name="Rigidbody" type="bool"/>
  </struct>
  <struct name="Property" doc="A value by key.">
    <member name="Key" type="string"/>
    <member name="Value" type="string" doc="JSON text. Empty removes the key."/>
  </struct>
  <enum name="ChangeKind" prefix="Change" doc="What a Change does.">
    <value name="Update" number="0" doc="Sets the parts that are given."/>
    <value name="Create" number="1" doc="Makes the object. A missing position or rotation is zero, and a missing scale is one."/>
    <value name="Delete" number="2" doc="Deletes the object and, in a request, its subtree."/>
  </enum>
  <struct name="Change" doc="One change to one object.">
    <member name="Object" type="string" rule="label" doc="Empty for the map's own properties."/>
    <optional name="HasPosition">
      <member name="Position" type="vector"/>
    </optional>
    <optional name="HasRotation">
      <member name="Rotation" type="vector"/>
    </optional>
    <optional name="HasScale">
      <member name="Scale" type="vector"/>
    </optional>
    <member name="Kind" type="ChangeKind"/>
    <member name="Model" type="Model" doc="Only with Create."/>
    <optional name="HasParent">
      <member name="Parent" type="string" rule="label" doc="Empty for none."/>
    </optional>
    <member name="World" type="bool" doc="In a request: the transform is in world space."/>
    <member name="Properties" type="list&lt;Property&gt;" max="MaxPropertyChanges"/>
  </struct>
  <command name="Batch" id="16" text="none" who="creator" audience="everyone" log="edit" doc="Makes changes, all or none. Players hear their resolved results.">
    <member name="Changes" type="list&lt;Change&gt;" max="MaxChanges"/>
    <member name="Label" type="string" max="128" doc="Names the step in the history."/>
    <member name="Drop" type="bool" doc="Set only by the server: this ends the user's drag."/>
  </command>
  <command name="Select" id="17" text="none" who="creator" audience="everyone" log="event" doc="Locks objects, all or none. Players hear which were added.">
    <member name="Objects" type="list&lt;string&gt;" max="MaxSelection"/>
    <member name="Add" type="bool" doc="Keeps the rest of the selection."/>
  </command>
  <command name="Deselect" id="18" text="none" who="player" audience="everyone" log="event" doc="Releases locks.">
    <member name="Objects" type="list&lt;string&gt;" max="MaxSelection" doc="In a request, empty means all."/>
  </command>
  <command name="Drag" id="19" text="none" who="holder" audience="others" log="edit" doc="Gives the whole motion of the selection since the drag began, in world space.">
    <member name="Number" type="u32" doc="Not zero, and new for each drag."/>
    <member name="Translation" type="vector"/>
    <member name="Pivot" type="vector"/>
    <member name="Rotation" type="vector"/>
    <optional name="HasScale">
      <member name="Scale" type="vector"/>
    </optional>
  </command>
  <command name="Drop" id="20" text="none" who="player" audience="everyone" log="edit" doc="Ends the sender's drag. Players hear a Batch.">
    <member name="Cancel" type="bool" doc="Leaves the objects where they were before it."/>
  </command>
  <command name="Duplicate" id="21" text="none" who="creator" audience="everyone" log="edit" doc="Copies objects, and selects the copies. Players hear a Batch and a Select.">
    <member name="Objects" type="list&lt;string&gt;" max="MaxSelection" doc="Empty for the selection."/>
    <member name="Offset" type="vector"/>
  </command>
  <command name="GestureBegin" id="22" text="none" who="creator" audience="sender" log="event" doc="Makes one step of the sender's edits from here on.">
    <member name="Label" type="string" max="128"/>
  </command>
  <command name="GestureEnd" id="23" text="none" who="creator" audience="sender" log="event" doc="Ends that step."/>
  <command name="PlayerState" id="24" text="none" who="player" audience="others" doc="Sets or removes some of the sender's own values.">
    <member name="Values" type="list&lt;Property&gt;" max="128"/>
  </command>
  <command name="PlayerMessage" id="25" text="none" who="player" audience="others" doc="Passes bytes to other players.">
    <member name="Topic" type="string" max="128"/>
    <member name="Body" type="bytes" max="MaxMessageBytes"/>
    <member name="To" type="list&lt;string&gt;" max="MaxReceivers" doc="Users. Empty for all others."/>
    <member name="Unreliable" type="bool" doc="It may be lost, and is not sent again."/>
  </command>

  <!-- Rights. docs/maps.md says what these mean. -->
  <const name="MaxReason" value="800" doc="The most bytes in the reason for a ban."/>
  <enum name="Role" doc="What a user may do on a map.">
    <value name="None" number="0" doc="No role is given."/>
    <value name="Viewer" number="1" doc="Watches."/>
    <value name="Creator" number="2" doc="Also edits."/>
    <value name="Admin" number="3" doc="Also changes others' rights."/>
  </enum>
  <enum name="AccessAction" prefix="Access" doc="What an AccessEdit does. A map's admin may ask for the first three, and only an operator for the rest.">
    <value name="SetRole" number="0" doc="Gives the target the role."/>
    <value name="Ban" number="1" doc="Keeps the target out."/>
    <value name="Unban" number="2" doc="Lifts the target's ban."/>
    <value name="HandOver" number="3" doc="Makes the target, or nobody, the owner."/>
    <value name="MakePrivate" number="4" doc="Lets in only those who have a role."/>
    <value name="MakePublic" number="5" doc="Lets everyone watch."/>
    <value name="Delete" number="6" doc="Closes the map for good."/>
    <value name="Expire" number="7" doc="Closes it if people have only visited it."/>
  </enum>
  <command name="AccessEdit" id="26" text="none" who="admin" audience="sender" log="edit" doc="Changes who may enter the map, and as what.">
    <member name="Action" type="AccessAction"/>
    <member name="Target" type="string" rule="label" doc="A user."/>
    <member name="Role" type="Role"/>
    <member name="Until" type="i64" doc="The end of a ban in Unix milliseconds, or zero for none."/>
    <member name="Reason" type="string" rule="text" max="MaxReason"/>
  </command>

  <!-- The scene, for a binary client. A Select for each holder and a Drag for each open drag come before the SceneEnd. -->
  <struct name="SceneObject" doc="A live object, whole.">
    <member name="Object" type="string"/>
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
    <member name="Model" type="u32" doc="An index into the frame's Models."/>
    <member name="Time" type="i64" doc="Of its creation, by its creator's clock, less that of the object before it in the frame."/>
    <optional name="HasScale">
      <member name="Scale" type="vector"/>
    </optional>
    <member name="User" type="u32" doc="Its creator: an index into the frame's Users."/>
    <member name="Parent" type="string"/>
    <member name="Properties" type="list&lt;Property&gt;"/>
  </struct>
  <packet name="SceneBegin" id="130" doc="Opens the scene, or what has changed in it. Apply it whole, at the SceneEnd.">
    <member name="Seq" type="u64" doc="The log position that it leads to."/>
    <member name="Reset" type="bool" doc="Objects that it does not name are gone."/>
    <member name="Wiped" type="bool" doc="A MapInit has taken away the saved map."/>
    <member name="Properties" type="list&lt;Property&gt;" doc="All of the map's own."/>
  </packet>
  <packet name="SceneObjects" id="131" doc="Carries objects, parents before their children.">
    <member name="Users" type="list&lt;string&gt;"/>
    <member name="Models" type="list&lt;Model&gt;"/>
    <member name="Objects" type="list&lt;SceneObject&gt;"/>
    <member name="Deleted" type="list&lt;string&gt;"/>
  </packet>
  <packet name="SceneEnd" id="132" doc="Closes the scene. The locks and drags since the SceneBegin are all that there are."/>

  <!-- A packet exists in the binary protocol alone. These make and end a connection. -->
  <const name="MaxRequest" value="8388608" doc="The most bytes in a frame that a client sends."/>
  <packet name="Connect" id="100" doc="Says who is connecting. A PlayerJoin frame follows it.">
    <member name="Version" type="u16" doc="The newest that the client speaks."/>
    <member name="Capabilities" type="u64"/>
    <member name="Client" type="fixed64" doc="Random, not zero, secret, and kept across reconnects."/>
    <member name="Attempt" type="u32" doc="Starts at 1 and grows with each reconnect."/>
    <member name="Branch" type="fixed64" doc="The branch of the client's cursor."/>
    <member name="Since" type="u64" doc="The position of the client's cursor."/>
    <member name="Redirectable" type="bool" doc="Whether the client will follow a Close that names another address."/>
  </packet>
  <packet name="Challenge" id="101" doc="Asks an address to show that it receives.">
    <member name="Echo" type="fixed64" doc="The Nonce of the Open."/>
    <member name="Cookie" type="fixed64"/>
    <member name="HTTPPort" type="u16" doc="Where a token is traded for a ticket."/>
    <member name="HTTPS" type="bool"/>
  </packet>
  <packet name="Accept" id="102" doc="Opens the connection.">
    <member name="Echo" type="fixed64" doc="The Nonce of the Open."/>
    <member name="Connection" type="u32"/>
    <member name="Nonce" type="fixed64" doc="Random, so that the connection's keys are new."/>
  </packet>
  <packet name="Migrate" id="103" doc="Moves a connection to the address that sends this.">
    <member name="Cookie" type="fixed64" doc="From the Challenge."/>
    <member name="Client" type="fixed64" doc="As in the Connect."/>
  </packet>
  <packet name="Close" id="104" doc="Refuses or ends a connection.">
    <member name="Echo" type="fixed64" doc="In the handshake, the Nonce of the Open."/>
    <member name="Retry" type="bool" doc="Whether the client should connect again."/>
    <member name="Code" type="string" doc="A fixed word for programs."/>
    <member name="Reason" type="string" doc="A sentence for people."/>
    <member name="Address" type="string" doc="With the code moved, the HOST:PORT of the map's node."/>
  </packet>
  <packet name="Open" id="105" doc="Asks for a connection over UDP.">
    <member name="Nonce" type="fixed64" doc="Random, not zero, and new for each attempt."/>
    <member name="Cookie" type="fixed64" doc="Zero, or the one from the Challenge."/>
    <member name="Suite" type="u16" doc="The cipher suite, or zero without a token."/>
    <member name="Claims" type="string" doc="The token without its last dot and its signature."/>
  </packet>
  <packet name="Ack" id="106" doc="Says which segments have arrived.">
    <member name="Through" type="u32" doc="Every segment up to this one has."/>
    <member name="Mask" type="u64" doc="Bit i: segment Through+1+i has."/>
  </packet>
  <packet name="Segment" id="107" doc="Makes the rest of the datagram a part of the reliable stream.">
    <member name="Number" type="u32" doc="Counts from 1."/>
  </packet>

  <!-- These travel inside a connection. -->
  <packet name="Pose" id="110" doc="A client's PlayerMove, in short.">
    <member name="Slot" type="u16" doc="Zero."/>
    <member name="Stamp" type="u16" doc="The low 16 bits of the sender's time."/>
    <member name="Position" type="vector"/>
    <member name="Rotation" type="vector"/>
  </packet>
  <packet name="Welcome" id="111" doc="Answers the join. An Avatar follows for each other player, in a crowd over time.">
    <member name="Slot" type="u16" doc="The client's own slot."/>
    <member name="Branch" type="fixed64" doc="Names the history that the map is on."/>
    <member name="Version" type="u16" doc="The version that this connection speaks."/>
    <member name="Capabilities" type="u64" doc="Those that both sides have."/>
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
    <member name="Object" type="string" doc="The object that stood in the way, if any."/>
    <member name="Holder" type="string" doc="The user who holds its lock, if any."/>
  </packet>
  <packet name="Done" id="115" doc="Every command up to this serial is durable or refused.">
    <member name="Serial" type="u64"/>
  </packet>
  <packet name="NewBranch" id="116" doc="Says that the map's history goes on under another name.">
    <member name="Branch" type="fixed64"/>
  </packet>
  <packet name="Poses" id="117" doc="Gives the poses of any number of avatars.">
    <member name="Tick" type="u32" doc="Grows with each batch."/>
    <member name="Time" type="u16" doc="The low 16 bits of the server's time."/>
    <member name="X" type="i32" doc="The origin of the entries, in centimetres."/>
    <member name="Y" type="i32"/>
    <member name="Z" type="i32"/>
    <member name="Packed" type="bytes" max="MaxRequest"/>
  </packet>
  <packet name="Look" id="118" doc="Says where the player's camera is. Without a position, it is at the avatar.">
    <optional name="HasPosition">
      <member name="Position" type="vector"/>
    </optional>
  </packet>
  <packet name="PosesReceived" id="119" doc="Lets the server see loss.">
    <member name="Count" type="u32" doc="How many Poses frames have come outside the stream on this connection."/>
  </packet>
  <packet name="RosterEnd" id="120" doc="Says that every player who was on the map at the Welcome has been named."/>
</schema>
