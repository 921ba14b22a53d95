<root xmlns="urn:fast" xmlns:f="urn:fast">
<box> <n>0</n></box> <box>  <n>1</n></box>  <box><n>2</n></box><box> <n>3</n></box> <box>  <n>4</n></box>  <box><n>5</n></box><box> <n>6</n></box> <box>  <n>7</n></box>
  <box><n>8</n></box><box> <n>9</n></box> <box>  <n>10</n></box>  <box><n>11</n></box><box> <n>12</n></box> <box>  <n>13</n></box>  <box><n>14</n></box><box> <n>15</n></box>
 <box>  <n>16</n></box>  <box><n>17</n></box><box> <n>18</n></box> <box>  <n>19</n></box>  <box><n>20</n></box><box> <n>21</n></box> <box>  <n>22</n></box>  <box><n>23</n></box>

</root>
