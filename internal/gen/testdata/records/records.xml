<schema>
  <packet name="seatRecord" id="1">
    <member name="Name" type="string"/>
    <member name="Place" type="vector"/>
    <member name="Blob" type="bytes"/>
    <member name="Parts" type="list<bytes>"/>
  </packet>
</schema>
