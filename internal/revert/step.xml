<?xml version="1.0" encoding="UTF-8"?>
<schema version="1" uses="../../protocol/schema.xml">
  <packet name="step" id="1" doc="is one change to one object, and its reverse.">
    <member name="Done" type="protocol.Change" doc="An update also has the model and the parent that it left."/>
    <member name="Deletion" type="u64" doc="Its position if it is a deletion, or that of the one which a creation followed."/>
    <optional name="Reversible">
      <member name="Undone" type="protocol.Change"/>
    </optional>
  </packet>
</schema>
